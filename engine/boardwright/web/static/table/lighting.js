// Shows on the table what can be picked, what has been, and what others have just touched.

import { set } from "./dom.js";
import { allThings, announce, thingsOf } from "./things.js";

/** @import { Picking } from "./picking.js" */
/** @import { Pick } from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {Picking | null} picking
 * @param {Set<string>} touched
 * @returns {Set<Pick>} The picks that have something to click.
 */
export function light(root, picking, touched) {
  const drawn = new Set();
  const narrowed = !picking || picking.held ? [] : picking.narrowed;
  const held = [...(picking?.question.held ?? []), ...(picking?.held?.things ?? [])];
  for (const element of allThings(root)) {
    const things = thingsOf(element);
    const picks = picking?.picksOf(things) ?? [];
    const isSelected = picks.some((pick) => picking?.selected.has(pick) || narrowed.includes(pick));
    const isLit = picks.length > 0 && !isSelected && !picking?.isComplete;
    const isSeveral = picks.length > 0 && (picking?.question.count ?? 1) > 1;
    const { classList } = element;
    classList.toggle("lit", isLit);
    classList.toggle("selected", isSelected || things.some((thing) => held.includes(thing)));
    classList.toggle(
      "hinted",
      picks.some((pick) => picking?.hinted.includes(pick.name)),
    );
    classList.toggle(
      "touched",
      things.some((thing) => touched.has(thing)),
    );
    announce(element, picks.map((pick) => pick.verb || "Pick").join(" or "));
    set(element, {
      "aria-pressed": isSeveral ? String(isSelected) : null,
      "data-pick": isLit && !narrowed.length ? picks[0].name : null,
    });
    for (const thing of things) drawn.add(thing);
  }
  return new Set(
    picking?.question.picks.filter((pick) => pick.things?.some((thing) => drawn.has(thing))),
  );
}

/**
 * Outlines the thing that a word of the log names, while the mouse is on that.
 * @param {HTMLElement} root
 * @param {EventTarget | null} word
 */
export function point(root, word) {
  const name = word instanceof HTMLElement && word.dataset.names;
  root.querySelector(".pointed")?.classList.remove("pointed");
  if (name)
    allThings(root)
      .find((thing) => thing.dataset.thing === name)
      ?.classList.add("pointed");
}

/**
 * Shows the cells that a shape would cover, if it were laid by this thing or as has been tapped.
 * @param {HTMLElement} root
 * @param {Picking | null} picking
 * @param {HTMLElement | null} thing
 */
export function cover(root, picking, thing) {
  const [pick] = picking?.narrowed.length
    ? picking.narrowed
    : (thing && picking?.picksOf(thingsOf(thing))) || [];
  if (!pick?.covers && !root.querySelector(".covered")) return;
  for (const each of allThings(root))
    each.classList.toggle("covered", pick?.covers?.includes(thingsOf(each)[0]) ?? false);
}

/**
 * Scrolls to the first of some elements, unless one of them is in sight above the dock.
 * @param {Element[]} elements
 * @param {Element} dock
 */
export function bringIntoSight(elements, dock) {
  const floor = dock.getBoundingClientRect().top;
  const isInSight = elements.some((element) => {
    const { top, height } = element.getBoundingClientRect();
    return top + height / 2 > 0 && top + height / 2 < floor;
  });
  if (!isInSight) elements[0]?.scrollIntoView({ block: "nearest" });
}

// The keyboard and long presses. Tab stops once at each board or pile, and the arrows move from
// thing to thing.

import { set } from "./dom.js";
import { allThings, thingAt } from "./things.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LONG_PRESS = 450;

/** @param {Element} element */
function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * The nearest thing in a direction, in the same board or pile if there is one.
 * @param {HTMLElement} root
 * @param {HTMLElement} from
 * @param {number[]} direction
 */
function neighbour(root, from, [dx, dy]) {
  const [x, y] = middle(from);
  for (const scope of [from.closest("[data-group]") ?? root, root]) {
    const ranked = allThings(scope).flatMap((thing) => {
      const [tx, ty] = middle(thing);
      const ahead = (tx - x) * dx + (ty - y) * dy;
      const aside = Math.abs((tx - x) * dy + (ty - y) * dx);
      return ahead > 2 && aside < 2 * ahead && thing.offsetParent
        ? [{ thing, far: ahead + 3 * aside }]
        : [];
    });
    if (ranked.length) return ranked.reduce((a, b) => (b.far < a.far ? b : a)).thing;
  }
  return null;
}

/** @param {HTMLElement} root */
export function setTabStops(root) {
  for (const group of root.querySelectorAll("[data-group]")) {
    const things = allThings(group);
    const stop =
      things.find((thing) => thing === document.activeElement) ??
      things.find((thing) => thing.classList.contains("lit")) ??
      things[0];
    for (const thing of things) set(thing, { tabindex: thing === stop ? 0 : -1 });
  }
}

/**
 * @param {HTMLElement} root
 * @param {Record<string, () => void>} shortcuts By key.
 * @param {(thing: HTMLElement) => void} inspect
 */
export function listenToKeys(root, shortcuts, inspect) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTyping = target instanceof Element && target.closest("input, select, textarea");
    if (
      isTyping ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      document.querySelector("dialog[open]")
    )
      return;
    const thing = thingAt(event);
    if (thing && key in ARROWS) {
      neighbour(root, thing, ARROWS[key])?.focus();
      setTabStops(root);
    } else if (key.toLowerCase() === "n") {
      const legal = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-pick]")]);
      const at = legal.findIndex((each) => each === target);
      legal.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % legal.length)?.focus();
    } else if (thing && key === "i") {
      inspect(thing);
    } else if (Object.hasOwn(shortcuts, key)) {
      shortcuts[key]();
    } else {
      return;
    }
    event.preventDefault();
  });
}

/**
 * A right click or a long press looks at a thing without picking it.
 * @param {HTMLElement} root
 * @param {(thing: HTMLElement) => void} inspect
 */
export function listenToPresses(root, inspect) {
  let timer = 0;
  let wasLong = false;
  root.addEventListener("contextmenu", (event) => {
    const thing = thingAt(event);
    if (!thing) return;
    event.preventDefault();
    inspect(thing);
  });
  root.addEventListener("pointerdown", (event) => {
    const thing = thingAt(event);
    wasLong = false;
    if (!thing || event.pointerType !== "touch") return;
    timer = window.setTimeout(() => {
      wasLong = true;
      inspect(thing);
    }, LONG_PRESS);
  });
  for (const name of ["pointerup", "pointercancel"])
    root.addEventListener(name, () => clearTimeout(timer));
  /** @param {Event} event */
  const swallow = (event) => {
    if (wasLong) event.stopPropagation();
    wasLong = false;
  };
  root.addEventListener("click", swallow, { capture: true });
}

export const KEYS = [
  ["Tab, arrows", "Move between and within boards, piles and buttons"],
  ["N, Shift+N", "Go to the next or the previous legal pick"],
  ["Enter, Space", "Pick it, or ask why it can't be picked"],
  ["I", "Look closely, as a right click or a long press does"],
  ["Escape", "Let go of what is selected"],
  ["U, H, S", "Undo, hint, scores"],
];

// The bar along the bottom: the question, and buttons for the picks that are nothing on the table.

import { button, el, fill, isStale, set } from "./dom.js";
import { cells, shape, valueNode } from "./marks.js";
import { wording } from "./picking.js";
import { printed } from "./piles.js";
import { verdict } from "./scores.js";
import { describe, thingButton } from "./things.js";

/** @import { Kit } from "./kit.js" */
/** @import { Picking } from "./picking.js" */
/** @import { Pick, Scene, Status } from "./types.js" */

/**
 * @param {Kit} kit
 * @param {string[]} things
 */
function footprint(kit, things) {
  const keys = things.map((thing) => thing.replace(/@\d+$/, ""));
  const spots = kit.data.boards
    .flatMap((board) => board.spots)
    .filter((spot) => keys.includes(spot.key));
  return cells(
    spots.map(({ x, y }) => [x, y]),
    spots[0].shape === "hex",
  );
}

export class Dock {
  recent = set(el("div", "recent"), { "aria-live": "polite" });
  notice = set(el("div", "dock-notice"), { role: "status" });
  about = el("div", "about");
  prompt = set(el("div", "prompt"), { "aria-live": "polite", tabindex: -1 });
  choices = el("div", "choices");

  /**
   * @param {() => void} changed Called once a button has changed what is being picked.
   * @param {HTMLElement[]} tools
   */
  constructor(changed, tools) {
    this.changed = changed;
    const asking = el("div", "asking", this.prompt, this.choices);
    const row = el("div", "dock-row", this.about, asking, el("div", "dock-tools", ...tools));
    this.element = set(el("section", "dock", this.notice, this.recent, row), {
      "aria-label": "Your move",
    });
  }

  /** @param {string[]} lines */
  say(lines) {
    fill(this.notice, ...lines.map((line) => el("p", "", line)));
  }

  /**
   * @param {Kit} kit
   * @param {Scene} scene
   * @param {Status} status
   */
  drawPrompt(kit, scene, { thinking }) {
    const { question, rolls, scores } = scene;
    const { decider, over } = scene.status;
    const words = [question?.text, question?.context, rolls, decider, over, thinking, kit.names];
    if (isStale(this.prompt, words)) {
      const known = rolls.map((roll) =>
        el("span", "counter", `${roll.label} `, valueNode(kit, roll)),
      );
      const context = el("span", "context", question?.context, ...known);
      const asked = el("strong", "");
      if (over && scores) fill(asked, verdict(kit, scores));
      else if (decider === null) fill(asked, "The game has stopped");
      else if (question) fill(asked, kit.who(decider), question.text);
      else
        fill(
          asked,
          kit.who(decider),
          el("span", "waiting", thinking ? "is thinking" : "is to play"),
        );
      fill(this.prompt, asked, context);
    }
    if (isStale(this.about, question?.about)) {
      const key = question?.about;
      const card = key && fill(thingButton("card", "about"), printed(kit, key));
      fill(
        this.about,
        card && describe(card, { title: kit.label(key), face: key, said: kit.face(key).summary }),
      );
    }
  }

  /**
   * @param {Kit} kit
   * @param {Picking | null} picking
   * @param {Set<Pick>} onTable The picks that a click on the table can make.
   */
  drawChoices(kit, picking, onTable) {
    if (!picking) {
      fill(this.choices);
    } else if (picking.held) {
      const back = this.#button("quiet", () => picking.cancel(), "Put it down");
      fill(this.choices, el("span", "verb", `${picking.held.text} has only one move.`), back);
    } else if (picking.narrowed.length) {
      const cancel = this.#button("quiet", () => picking.cancel(), "Cancel");
      const options = picking.narrowed.map((pick) =>
        this.#pick(kit, picking, pick, "value", pick.verb || "Lay it here"),
      );
      fill(this.choices, el("span", "verb", `${picking.narrowed[0].text}:`), ...options, cancel);
    } else {
      const { picks, count } = picking.question;
      const verbs = [...new Set(picks.map((pick) => pick.verb))];
      const lit = new Set([...onTable].map((pick) => pick.verb));
      const groups = verbs.flatMap((verb) => {
        const own = picks.filter((pick) => pick.verb === verb);
        const buttons = this.#group(
          kit,
          picking,
          own.filter((pick) => !onTable.has(pick)),
        );
        return [verb && lit.has(verb) && lit.size > 1 && this.#filter(picking, verb), buttons];
      });
      fill(this.choices, ...groups, count > 1 && this.#confirm(picking));
    }
  }

  /**
   * @param {Kit} kit
   * @param {Picking} picking
   * @param {Pick[]} picks With one verb.
   */
  #group(kit, picking, picks) {
    if (!picks.length) return null;
    const [{ verb, text, declines }] = picks;
    if (picks.length === 1 && !text)
      return this.#pick(kit, picking, picks[0], declines ? "" : "value", verb);
    const buttons = picks.map((pick) => {
      if (pick.turned) {
        const board = kit.data.boards.find((each) => each.axes);
        const tile = shape(
          kit,
          pick.turned.look,
          pick.turned.turns,
          board?.axes,
          board?.shape === "hex",
        );
        return this.#pick(kit, picking, pick, "pictured", tile);
      }
      if (pick.covers)
        return this.#pick(kit, picking, pick, "pictured", footprint(kit, pick.covers));
      return this.#pick(
        kit,
        picking,
        pick,
        "value",
        pick.value ? valueNode(kit, pick.value) : pick.text || verb,
      );
    });
    return el("span", "choice-group", verb && el("span", "verb", verb), ...buttons);
  }

  /**
   * @param {Kit} kit
   * @param {Picking} picking
   * @param {Pick} pick
   * @param {string} classes
   * @param {Node | string} content
   */
  #pick(kit, picking, pick, classes, content) {
    const made = this.#button(classes, () => picking.take(pick), content);
    const isSelected = picking.selected.has(pick);
    made.classList.toggle("hinted", picking.hinted.includes(pick.name));
    return set(made, {
      "data-pick": isSelected || picking.isComplete ? null : pick.name,
      "aria-pressed": picking.question.count > 1 && !pick.declines ? String(isSelected) : null,
      "aria-label": picking.narrowed.length ? null : wording(kit, pick),
    });
  }

  /**
   * @param {Picking} picking
   * @param {string} verb
   */
  #filter(picking, verb) {
    const made = this.#button("filter", () => picking.toggle(verb), verb);
    return set(made, {
      "aria-pressed": String(picking.verb === verb),
      title: "Light only what this can pick",
    });
  }

  /** @param {Picking} picking */
  #confirm(picking) {
    const words = `Confirm (${picking.selected.size} of ${picking.question.count})`;
    const made = this.#button("primary", () => picking.confirm(), words);
    made.disabled = !picking.isComplete;
    return set(made, { "data-pick": picking.isComplete ? "" : null });
  }

  /**
   * @param {string} classes
   * @param {() => unknown} act
   * @param {Node | string} content
   */
  #button(classes, act, content) {
    const onClick = () => {
      act();
      this.changed();
    };
    return button(classes, onClick, content);
  }
}

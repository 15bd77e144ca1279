// A closer look: a large card while the mouse rests on one, and a dialog for all else.

import { button, el, fill, set, styled } from "./dom.js";
import { size } from "./kit.js";
import { clueText, gathered, printed } from "./piles.js";
import { detailOf } from "./things.js";

/** @import { Kit } from "./kit.js" */
/** @import { Detail } from "./things.js" */

const HOVER_DELAY = 350;

/**
 * @param {Kit} kit
 * @param {string} key
 * @param {number} count
 */
function large(kit, key, count = 1) {
  const made = el("div", "card", printed(kit, key), count > 1 && el("span", "badge", `×${count}`));
  return set(made, {
    role: "img",
    "aria-label": `${count > 1 ? `${count} of ` : ""}${kit.face(key).summary}`,
  });
}

export class Closeup {
  preview = set(el("div", "preview"), { "aria-hidden": "true", hidden: "" });
  dialog = set(el("dialog", "closeup"), { "aria-labelledby": "closeup-title" });
  reasons = set(el("div", "reasons"), { role: "status" });
  #timer = 0;

  constructor() {
    this.dialog.addEventListener(
      "click",
      ({ target }) => target === this.dialog && this.dialog.close(),
    );
  }

  /**
   * @param {string} title
   * @param {(Node | null | undefined | false)[]} content
   */
  open(title, ...content) {
    this.leave();
    const close = button("", () => this.dialog.close(), "Close");
    const head = el(
      "div",
      "closeup-head",
      set(el("h2", "", title), { id: "closeup-title" }),
      close,
    );
    const body = set(el("div", "closeup-body", fill(this.reasons), ...content), { tabindex: 0 });
    fill(this.dialog, head, body);
    if (!this.dialog.open) this.dialog.showModal();
  }

  /**
   * @param {Kit} kit
   * @param {Detail} detail
   */
  inspect(kit, { title, face, marks = [], piles = [], clues }) {
    const facts = marks.map((mark) => el("li", "counter", kit.markText(mark)));
    const held = piles.flatMap((pile) => {
      const cards = gathered([...pile.cards].reverse()).map((alike) => {
        return large(kit, alike[0].face ?? alike[0].back ?? "", size({ ...pile, cards: alike }));
      });
      const count = `${size(pile)} in all${cards.length > 1 ? ", from the top" : ""}`;
      const name = kit.pileName(pile) === title ? count : `${kit.pileName(pile)}: ${count}`;
      return [el("h3", "", name), el("div", "gallery", ...cards)];
    });
    this.open(
      title,
      face ? el("div", "gallery", large(kit, face)) : null,
      clues && el("p", "", `Known of it: ${clueText(kit, clues)}`),
      facts.length > 0 && el("ul", "counters", ...facts),
      ...held,
    );
  }

  /** @param {Kit} kit */
  reference(kit) {
    const kinds = kit.data.reference.flatMap(({ kind, faces }) => {
      return [
        el("h3", "", kit.label(kind)),
        el("div", "gallery", ...faces.map((key) => large(kit, key))),
      ];
    });
    this.open("Reference", ...kinds);
  }

  /**
   * @param {Kit} kit
   * @param {HTMLElement} element
   */
  hover(kit, element) {
    this.leave();
    const detail = detailOf(element);
    const top = detail?.piles?.[0]?.cards.at(-1)?.face;
    const key = element.dataset.face ?? (element.matches(".slot, .heap") ? top : detail?.face);
    if (!key || element.matches(".face-down, .square, .hex")) return;
    this.#timer = window.setTimeout(() => {
      if (!element.isConnected) return;
      fill(this.preview, printed(kit, key)).hidden = false;
      const { left, right, top: above, height } = element.getBoundingClientRect();
      const { offsetWidth: across, offsetHeight: down } = this.preview;
      const x = right + across + 16 < innerWidth ? right + 8 : left - across - 8;
      const y = Math.min(above + height / 2 - down / 2, innerHeight - down - 8);
      styled(this.preview, { left: `${Math.max(8, x)}px`, top: `${Math.max(8, y)}px` });
    }, HOVER_DELAY);
  }

  leave() {
    clearTimeout(this.#timer);
    this.preview.hidden = true;
  }
}

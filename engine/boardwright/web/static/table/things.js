// Whatever can be clicked on the table is a button with `data-thing`.

import { el, set } from "./dom.js";

/** @import { Clue, Lying } from "./types.js" */

/**
 * @typedef {Lying & {title: string, face?: string, clues?: Clue[], said: string}} Detail
 *   What a closer look shows. `said` is all of it in words.
 */

/** @type {WeakMap<Element, Detail>} */
const details = new WeakMap();

/**
 * @param {string} classes
 * @param {string} thing
 */
export function thingButton(classes, thing) {
  return set(el("button", `thing ${classes}`), { type: "button", "data-thing": thing });
}

/**
 * @param {HTMLElement} element
 * @param {Detail} detail
 */
export function describe(element, detail) {
  details.set(element, detail);
  return set(element, { "aria-label": detail.said });
}

/** @param {Element} element */
export function detailOf(element) {
  return details.get(element);
}

/**
 * A button may stand for several things: cards that are alike, or a slot and its top card.
 * @param {HTMLElement} element
 */
export function thingsOf(element) {
  return `${element.dataset.thing} ${element.dataset.also ?? ""}`.trim().split(" ");
}

/** @param {ParentNode} root */
export function allThings(root) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-thing]")]);
}

/** @param {Event} event */
export function thingAt({ target }) {
  return target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest("[data-thing]")) : null;
}

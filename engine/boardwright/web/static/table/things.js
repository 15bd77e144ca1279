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
 * Once a thing is drawn: a screen reader gets one sentence in place of its scattered parts.
 * @param {HTMLElement} element
 * @param {Detail} detail
 */
export function describe(element, detail) {
  details.set(element, detail);
  for (const part of element.children) part.ariaHidden = "true";
  element.append(el("span", "visually-hidden", detail.said));
  return element;
}

/**
 * Puts what a click would do before a thing's description.
 * @param {HTMLElement} element
 * @param {string} verbs
 */
export function announce(element, verbs) {
  const words = `${verbs && `${verbs}: `}${details.get(element)?.said}`;
  const name = element.lastElementChild;
  if (name && name.textContent !== words) name.textContent = words;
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
  return target instanceof Element
    ? /** @type {HTMLElement | null} */ (target.closest("[data-thing]"))
    : null;
}

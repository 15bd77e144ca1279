// Making elements. Strings only ever become text nodes.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function el(tag, classes = "", ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  return fill(made, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * Sets attributes, and removes those that are given as null.
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number | null>} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value))
      element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Sets custom properties, which the page's policy allows where a `style` attribute is refused.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, string | number | undefined>} values
 */
export function styled(element, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function svg(tag, attributes, ...children) {
  return fill(
    set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes),
    ...children,
  );
}

/**
 * @param {string} classes
 * @param {() => void} onClick
 * @param {Child[]} children
 */
export function button(classes, onClick, ...children) {
  const made = set(el("button", classes, ...children), { type: "button" });
  made.addEventListener("click", onClick);
  return made;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Whether an element was last drawn from other data. What is not redrawn keeps its focus and its
 * scroll, and does not flicker.
 * @param {Element} element
 * @param {unknown} data
 */
export function isStale(element, data) {
  const now = JSON.stringify(data ?? null);
  if (drawnFrom.get(element) === now) return false;
  drawnFrom.set(element, now);
  return true;
}

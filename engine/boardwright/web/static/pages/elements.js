/** Builds elements. Text is only ever added as text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string | false | null)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children.filter((child) => child !== false && child !== null));
  return element;
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 */
export function button(text, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, text);
}

/**
 * @template {HTMLElement} Found
 * @param {string} id
 * @param {new () => Found} type
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * A message, with the engine's own words under it.
 * @param {string} message
 * @param {string[]} details
 */
export function fault(message, details = []) {
  const className = "notice error";
  if (!details.length) return make("p", { className }, message);
  const quoted = make("pre", { tabIndex: 0 }, details.join("\n\n"));
  return make("details", { className, open: true }, make("summary", {}, message), quoted);
}

/**
 * Opens a dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {...(Node | string | false | null)} content
 */
export function openDialog(title, ...content) {
  const dialog = make("dialog", { className: "popup", ariaLabel: title });
  const close = button("Close", () => dialog.close());
  dialog.append(make("div", { className: "popup-head" }, make("h2", {}, title), close));
  dialog.append(make("div", { className: "popup-body" }, ...content));
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

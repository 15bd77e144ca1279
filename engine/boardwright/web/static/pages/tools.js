/** The table's menu, and the host's dialogs: the links, a rule's text, and saving a test. */

import { button, make, openDialog } from "./elements.js";

/**
 * @typedef {import("./connection.js").Status} Status
 * @typedef {import("./connection.js").Connection["send"]} Send
 */

/**
 * @param {Status} status
 * @param {Send} send
 * @param {DOMStringMap} page The start page's `home`, and the `address` that links start with.
 */
export function openMenu(status, send, { home, address }) {
  const { host } = status;
  const item = (/** @type {string} */ text, /** @type {() => unknown} */ action) =>
    button(text, () => {
      dialog.close();
      action();
    });
  const hosts = host
    ? [
        item("Links to the seats", () => openLinks(status, address)),
        item(host.seesAll ? "Hide the secrets" : "See all secrets and rules", () =>
          send({ type: "reveal", on: !host.seesAll }),
        ),
        item("Save this position as a rule test", () => askTitle(send)),
        make("a", { className: "button", href: "record", download: "" }, "Download the record"),
        make("a", { className: "button", href: home }, "All tables"),
        make("a", { className: "button", href: `${home}lab` }, "The lab"),
      ]
    : [];
  const print = make("a", { className: "button", href: "print", target: "_blank" }, "Print the cards");
  const dialog = openDialog("This table", make("div", { className: "menu" }, ...hosts, print));
}

/**
 * @param {Status} status
 * @param {string | undefined} address
 */
export function openLinks({ host, names }, address) {
  if (!host) return;
  const { seats, screen, watch } = host.links;
  const start = address || location.origin;
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(new URL(start).hostname);
  const row = (/** @type {string} */ label, /** @type {string | null} */ path) =>
    path !== null && make("div", {}, linkRow(label, start + path), !isLocal && code(label, path));
  openDialog(
    "Links to the seats",
    make("p", {}, "Send each player their own link. Whoever has it plays that seat."),
    ...seats.map((path, seat) => row(names[seat], path)),
    row("This screen’s seats, without the host’s tools", screen),
    row("To watch, with no secrets", watch),
    isLocal &&
      make(
        "p",
        { className: "muted aside" },
        "These links work only on this computer. For others on your network, start the server with ",
        make("code", {}, "--host 0.0.0.0"),
        ".",
      ),
  );
}

/**
 * @param {string} label
 * @param {string} link
 */
function linkRow(label, link) {
  const input = make("input", { value: link, readOnly: true, onfocus: () => input.select() });
  const copy = button("Copy", async () => {
    input.select();
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      // Only a secure page has a clipboard of its own.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  });
  const field = make("label", { className: "field grow" }, label, input);
  return make("div", { className: "fields link-row" }, field, copy);
}

/**
 * Folded, so that one player's camera does not catch another's.
 * @param {string} label
 * @param {string} path
 */
function code(label, path) {
  const picture = make("img", { src: `${path}code.svg`, alt: `A QR code for: ${label}` });
  const summary = make("summary", {}, "Show a code for a phone’s camera");
  return make("details", { className: "code", name: "codes" }, summary, picture);
}

/** @param {Send} send */
function askTitle(send) {
  const title = make("input", { required: true, maxLength: 100 });
  const form = make(
    "form",
    { className: "menu" },
    make("p", {}, "The test makes every choice so far, and expects what is now on the table."),
    make("label", { className: "field" }, "What does it show?", title),
    make("button", { className: "primary" }, "Save the test"),
  );
  const dialog = openDialog("Save as a rule test", form);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (send({ type: "test", title: title.value })) dialog.close();
  };
  title.focus();
}

/** @param {{path: string}} saved */
export function showTest({ path }) {
  const command = make("pre", { tabIndex: 0 }, `boardwright test ${path}`);
  openDialog("The test is saved", make("p", {}, "To run it:"), command);
}

/** @param {{file: string, line: number, first: number, lines: string[]}} rule */
export function showRule({ file, line, first, lines }) {
  const rows = lines.map((text, index) =>
    make(first + index === line ? "mark" : "span", {}, `${String(first + index).padStart(4)}  ${text}\n`),
  );
  const source = make("pre", { className: "source", tabIndex: 0 }, ...rows);
  const name = file.split(/[/\\]/).at(-1);
  const whole = name !== file && make("p", { className: "muted aside" }, file);
  openDialog(`${name}, line ${line}`, source, whole).classList.add("wide");
  rows[line - first]?.scrollIntoView({ block: "center", inline: "start" });
}

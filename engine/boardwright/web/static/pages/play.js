/** The table's page: joins the connection to the drawing. */

import { Table } from "../table/table.js";
import { Banners } from "./banners.js";
import { Connection } from "./connection.js";
import { button, byId, fault, make, openDialog } from "./elements.js";
import { Stepper } from "./stepper.js";
import { openLinks, openMenu, showRule, showTest } from "./tools.js";

/** @typedef {import("./connection.js").Status} Status */

const root = byId("table", HTMLElement);
/** @type {Status | null} */
let status = null;
const { title } = document;

/** @type {Connection["send"]} */
function send(message) {
  const went = connection.send(message);
  if (!went) table.notify("There is no connection just now.");
  return went;
}

const table = new Table(root, {
  pick: (picks) => connection.move(picks),
  undo: () => send({ type: "undo" }),
  hint: () => send({ type: "hint" }) && table.notify("Thinking…"),
  why: (about) => send({ type: "why", about }),
  rule: (rule) => send({ type: "rule", ...rule }),
});
const banners = new Banners(byId("banners", HTMLElement), send);
const stepper = new Stepper(send);
const connection = new Connection({ table: showTable, message: showMessage, line: showLine });
table.tools.append(button("Menu", () => status && openMenu(status, send, root.dataset)));
banners.set("line", "opening", () => [make("p", {}, "Laying the table…")]);

/** @type {import("./connection.js").Listener["table"]} */
function showTable(scene, now, log) {
  status = now;
  if (log) table.log(log);
  cover(now);
  table.show(scene, { ...now, isSending: connection.isSending });
  document.title = scene.question || now.handover !== null ? `Your move · ${title}` : title;
  banners.show(now);
  stepper.show(now.review);
  banners.set("review", now.over && { isOpen: now.review !== null }, () =>
    now.review
      ? stepper.controls
      : [button("Step through the game", () => send({ type: "review", at: 0 }))],
  );
  banners.set("secrets", now.host?.seesAll ?? false, () => [
    make("p", {}, "You see all secrets. Choose a line of the log to read its rule."),
    button("Hide them", () => send({ type: "reveal", on: false })),
  ]);
  if (location.hash === "#links") {
    history.replaceState(null, "", location.pathname);
    openLinks(now, root.dataset.address);
  }
}

/** @param {Status} now */
function cover({ holder, handover, names }) {
  if (holder !== null || handover === null) return table.uncover();
  return table.curtain(`Pass the screen to ${names[handover]}`, `I am ${names[handover]}`, () =>
    send({ type: "ready", seat: handover }),
  );
}

/** @param {boolean} isUp */
function showLine(isUp) {
  banners.set("line", !isUp, () => [
    make("p", {}, "The connection is lost. Your game is saved, and goes on when it is back."),
  ]);
  if (isUp && status?.host?.seesAll) send({ type: "reveal", on: true });
}

/** @param {any} message */
function showMessage(message) {
  switch (message.type) {
    case "kit":
      return table.setKit(message.kit, "pictures/");
    case "hint":
      return table.showHint(message.picks);
    case "why":
      return table.showWhy(message.about, message.lines);
    case "rule":
      return showRule(message);
    case "test":
      return showTest(message);
    case "closed":
      root.hidden = true;
      return banners.set("line", "closed", () => [fault(message.message, message.problems)]);
    default:
      if (message.problems?.length) openDialog("That failed", fault(message.message, message.problems));
      return table.notify(message.message);
  }
}

// The score sheet.

import { el, set } from "./dom.js";

/** @import { Kit } from "./kit.js" */
/** @import { Sheet } from "./types.js" */

/**
 * A game that is only won or lost has no score to speak of while it goes on.
 * @param {Sheet | null} sheet
 */
export function isScored(sheet) {
  return Boolean(
    sheet && (sheet.rows.length > 1 || sheet.totals.some((total) => !/^[0?]$/.test(total))),
  );
}

/**
 * @param {Kit} kit
 * @param {Sheet} sheet
 */
export function verdict(kit, { verdict: words = [] }) {
  return words.map((word) => (typeof word === "string" ? word : kit.valueText(word))).join("");
}

/**
 * @param {Kit} kit
 * @param {Sheet} sheet
 */
export function scoreSheet(kit, { rows, totals, tiebreaks = [], winners }) {
  if (!rows.length) return null;
  /** @type {(seat: number) => string} */
  const column = (seat) => (winners?.includes(seat) ? "winner" : "");
  /** @type {(label: string, cells: string[], classes?: string) => HTMLElement} */
  const row = (label, cells, classes = "") => {
    const head = set(el("th", "", label), { scope: "row" });
    return el("tr", classes, head, ...cells.map((cell, seat) => el("td", column(seat), cell)));
  };
  const names = totals.map((_, seat) =>
    set(el("th", column(seat), kit.who(seat)), { scope: "col" }),
  );
  const table = el(
    "table",
    "score-sheet",
    el("thead", "", el("tr", "", el("td"), ...names)),
    el(
      "tbody",
      "",
      ...rows.map(({ label, points }) =>
        row(
          label,
          points.map((each) => String(each ?? "?")),
        ),
      ),
      row("Total", totals, "total"),
      ...tiebreaks.map(({ label, points }) =>
        row(
          `Tie-break: ${label}`,
          points.map((each) => String(each ?? "")),
        ),
      ),
    ),
  );
  return set(el("div", "sheet-frame", table), {
    tabindex: 0,
    role: "group",
    "aria-label": "Score sheet",
  });
}

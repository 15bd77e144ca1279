// State other than cards: counters beside a player, tokens on a card, and pieces on a cell.

import { el, set, styled, svg } from "./dom.js";

/** @import { Kit } from "./kit.js" */
/** @import { Mark, Value } from "./types.js" */

/**
 * A word or an item, after its icon or its colour. If it `isBrief`, an icon stands alone.
 * @param {Kit} kit
 * @param {string} key
 */
export function term(kit, key, isBrief = false) {
  const icon = kit.icon(key);
  const dot = !icon && kit.look(key).colour && kit.tinted(el("span", "dot"), key);
  const label = el("span", icon && isBrief ? "visually-hidden" : "", kit.label(key));
  return set(el("span", "term", icon, dot, label), { title: kit.label(key) });
}

/**
 * @param {Kit} kit
 * @param {Value} value
 */
export function valueNode(kit, value) {
  if (value.seat !== undefined) return kit.who(value.seat);
  return value.look ? term(kit, value.look) : el("b", "", kit.valueText(value));
}

/**
 * @param {Kit} kit
 * @param {{of: string, marks: Mark[]}} counter
 */
export function counter(kit, { of, marks }) {
  const values = marks.map((mark) => {
    const keys = (mark.keys ?? []).map((key) => term(kit, key, mark.count !== undefined));
    return el("span", mark.count === 0 ? "amount nought" : "amount", ...keys, valueNode(kit, mark));
  });
  return el("li", "counter", kit.icon(of), el("span", "counter-name", kit.label(of)), ...values);
}

/**
 * @param {Kit} kit
 * @param {Mark} mark
 */
function token(kit, mark) {
  const [key] = mark.keys ?? [];
  const seat = mark.seat ?? (key ? kit.seatOf(key) : undefined);
  const isCounted = mark.count !== undefined;
  if (seat !== undefined) {
    const isPawn = mark.role === "pawn" && !kit.look(mark.of).icon;
    const words = isCounted ? String(mark.count) : (kit.icon(mark.of) ?? kit.label(mark.of));
    const made = isPawn ? el("span", "token pawn", pawn()) : el("span", "token of-seat", words);
    return kit.tinted(made, kit.seatKey(seat));
  }
  const subject = mark.look ?? key ?? mark.of;
  const icon = kit.icon(subject);
  const amount = mark.look || (icon && mark.count === 1) ? "" : kit.valueText(mark);
  const made = el("span", icon ? "token pictured" : "token", icon ?? kit.label(subject));
  if (amount) made.append(el("b", "", amount));
  return kit.tinted(made, subject);
}

/**
 * @param {Kit} kit
 * @param {Mark[]} marks
 */
export function tokens(kit, marks = []) {
  const made = marks.map((mark) => set(token(kit, mark), { title: kit.markText(mark) }));
  return made.length ? el("span", "tokens", ...made) : null;
}

function pawn() {
  const d =
    "M10 1.5a3.7 3.7 0 0 1 2.1 6.7c.3 3.3 1.7 6 4.4 8.3v2h-13v-2c2.7-2.3 4.1-5 4.4-8.3A3.7 3.7 0 0 1 10 1.5z";
  return svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d }));
}

/**
 * The seat that owns what lies on a spot.
 * @param {Mark[]} marks
 */
export function owning(marks) {
  return marks.find((mark) => mark.seat !== undefined && !mark.keys && mark.role !== "flag");
}

/**
 * What stands on a small cell. An owner and a word, such as a chessman's, make one piece.
 * @param {Kit} kit
 * @param {Mark[]} marks
 * @param {number[][] | undefined} axes
 * @param {boolean} isHex
 */
export function pieces(kit, marks, axes, isHex) {
  const laid = marks.find((mark) => mark.look && kit.look(mark.look).shape);
  const turns = marks.find((mark) => laid && mark.role === "turns");
  const isCrowded = marks.filter((mark) => mark.role === "pawn").length > 1;
  const owner = owning(marks.filter((mark) => !isCrowded || mark.role !== "pawn"));
  const rank = marks.find((mark) => mark.look && mark !== laid && !mark.keys);
  const rest = marks.filter((mark) => ![laid, turns, owner, rank].includes(mark));
  const tile = laid?.look ? shape(kit, laid.look, turns?.count ?? 0, axes, isHex) : null;
  if (marks.length === 1 && !marks[0].keys && !marks[0].role && !kit.valueText(marks[0])) {
    return [patch(kit, marks[0].of)];
  }
  if (rank?.look && (!owner || owner.role === "pawn")) {
    return [tile, patch(kit, rank.look), piece(kit, owner, undefined), tokens(kit, rest)];
  }
  return [tile, piece(kit, owner, rank?.look), tokens(kit, rest)];
}

/**
 * A word or a flag that is nobody's covers its cell, as a crop or a terrain does.
 * @param {Kit} kit
 * @param {string} key
 */
function patch(kit, key) {
  const made = el("span", "patch", kit.icon(key) ?? kit.label(key));
  return styled(kit.tinted(made, key), { hue: 95 + 137 * (kit.look(key).index ?? 0) });
}

/**
 * @param {Kit} kit
 * @param {Mark | undefined} owner
 * @param {string | undefined} rank
 */
function piece(kit, owner, rank) {
  if (owner?.seat === undefined) return null;
  const { key: seat, name } = kit.data.seats[owner.seat];
  /** @type {(form: string, content?: Node | string | null) => HTMLElement} */
  const made = (form, content) => kit.tinted(el("span", `piece ${form}`, content), seat);
  const pictured = (rank ? [rank] : [owner.of, seat]).find((key) => kit.look(key).icon);
  if (pictured) {
    // A picture with colours of its own cannot take the seat's, so it lies on a disc.
    const { picture, tint } = kit.look(pictured).icon ?? {};
    return made(picture && !tint ? "disc" : "glyph", kit.icon(pictured));
  }
  if (rank) return made("disc", kit.label(rank).slice(0, 2));
  if (owner.role === "pawn") return made("pawn", pawn());
  return name.length === 1 ? made("glyph", name.toUpperCase()) : made("disc");
}

/**
 * An item's shape after some turns clockwise. One that only names sides is drawn as paths to them,
 * and any other as the cells that it covers.
 * @param {Kit} kit
 * @param {string} key
 * @param {number} turns
 * @param {number[][]} axes
 */
export function shape(
  kit,
  key,
  turns = 0,
  axes = [
    [1, 0],
    [0, -1],
  ],
  isHex = false,
) {
  const [[ax, ay], [bx, by]] = axes;
  const points = (kit.look(key).shape?.steps ?? []).map(([a, b]) => {
    for (let turn = 0; turn < turns; turn++) [a, b] = isHex ? [a + b, -a] : [b, -a];
    return [a * ax + b * bx, a * ay + b * by];
  });
  const isPaths = points.every(([x, y]) => Math.abs(Math.hypot(x, y) - 1) < 0.01);
  if (isPaths) {
    const ends = points.map(([x, y]) => `${x / 2} ${y / 2}`);
    const d =
      ends.length === 2 ? `M${ends[0]}Q0 0 ${ends[1]}` : ends.map((end) => `M0 0L${end}`).join("");
    const pool = ends.length === 2 ? [] : [svg("circle", { r: ends.length === 1 ? 0.22 : 0.11 })];
    const drawing = svg("svg", { viewBox: "-.5 -.5 1 1" }, svg("path", { d }), ...pool);
    return kit.tinted(el("span", "shape paths", drawing), key);
  }
  return kit.tinted(cells(points, isHex), key);
}

/**
 * A small picture of some cells.
 * @param {number[][]} points Their middles.
 * @param {boolean} isRound
 */
export function cells(points, isRound) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, right, top, bottom] = [
    Math.min(...xs),
    Math.max(...xs),
    Math.min(...ys),
    Math.max(...ys),
  ];
  const side = Math.max(3, right - left + 1, bottom - top + 1) + 0.3;
  const viewBox = `${(left + right - side) / 2} ${(top + bottom - side) / 2} ${side} ${side}`;
  const squares = points.map(([x, y]) => {
    return svg("rect", {
      x: x - 0.46,
      y: y - 0.46,
      width: 0.92,
      height: 0.92,
      rx: isRound ? 0.46 : 0.1,
    });
  });
  return el("span", "shape cells", svg("svg", { viewBox }, ...squares));
}

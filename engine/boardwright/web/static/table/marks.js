// State other than cards: counters beside a player, tokens on a card, and pieces on a cell.

import { el, set, svg } from "./dom.js";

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
  const d = "M10 1.5a3.7 3.7 0 0 1 2.1 6.7c.3 3.3 1.7 6 4.4 8.3v2h-13v-2c2.7-2.3 4.1-5 4.4-8.3A3.7 3.7 0 0 1 10 1.5z";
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
  const laid = marks.find((mark) => mark.look && kit.look(mark.look).steps);
  const turns = marks.find((mark) => laid && mark.role === "turns");
  const owner = owning(marks);
  const rank = marks.find((mark) => mark.look && mark !== laid && !mark.keys);
  const rest = marks.filter((mark) => ![laid, turns, owner, rank].includes(mark));
  const tile = laid?.look ? shape(kit, laid.look, turns?.count ?? 0, axes, isHex) : null;
  return [tile, piece(kit, owner, rank?.look), tokens(kit, rest)];
}

/**
 * @param {Kit} kit
 * @param {Mark | undefined} owner
 * @param {string | undefined} rank
 */
function piece(kit, owner, rank) {
  const seat = owner?.seat === undefined ? undefined : kit.seatKey(owner.seat);
  const colour = seat ?? rank;
  if (!colour) return null;
  const icon = kit.icon(rank ?? owner?.of ?? "") ?? (rank || !seat ? null : kit.icon(seat));
  if (icon && kit.look(rank ?? owner?.of ?? "").icon?.picture) {
    return kit.tinted(el("span", "piece disc", icon), colour);
  }
  if (icon) return kit.tinted(el("span", "piece glyph", icon), colour);
  if (owner?.role === "pawn") return kit.tinted(el("span", "piece pawn", pawn()), colour);
  const name = owner?.seat === undefined ? "" : kit.data.seats[owner.seat].name;
  if (!rank && name.length === 1) {
    return kit.tinted(el("span", "piece glyph", name.toUpperCase()), colour);
  }
  return kit.tinted(el("span", "piece disc", rank && kit.label(rank).slice(0, 2)), colour);
}

/**
 * An item's shape after some turns clockwise. One that only names sides is drawn as paths to them,
 * and any other as the cells that it covers.
 * @param {Kit} kit
 * @param {string} key
 * @param {number} turns
 * @param {number[][]} axes
 */
export function shape(kit, key, turns = 0, axes = [[1, 0], [0, -1]], isHex = false) {
  const [[ax, ay], [bx, by]] = axes;
  const points = (kit.look(key).steps ?? []).map(([a, b]) => {
    for (let turn = 0; turn < turns; turn++) [a, b] = isHex ? [a + b, -a] : [b, -a];
    return [a * ax + b * bx, a * ay + b * by];
  });
  const isPaths = points.every(([x, y]) => Math.abs(Math.hypot(x, y) - 1) < 0.01);
  if (isPaths) {
    const ends = points.map(([x, y]) => `${x / 2} ${y / 2}`);
    const d = ends.length === 2 ? `M${ends[0]}Q0 0 ${ends[1]}` : ends.map((end) => `M0 0L${end}`).join("");
    const pool = ends.length === 2 ? [] : [svg("circle", { r: ends.length === 1 ? 0.22 : 0.11 })];
    const drawing = svg("svg", { viewBox: "-.5 -.5 1 1" }, svg("path", { d }), ...pool);
    return kit.tinted(el("span", "shape paths", drawing), key);
  }
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - 0.7, Math.min(...ys) - 0.7];
  const viewBox = `${left} ${top} ${Math.max(...xs) + 0.7 - left} ${Math.max(...ys) + 0.7 - top}`;
  const cells = points.map(([x, y]) =>
    svg("rect", { x: x - 0.46, y: y - 0.46, width: 0.92, height: 0.92, rx: isHex ? 0.46 : 0.1 }),
  );
  return kit.tinted(el("span", "shape cells", svg("svg", { viewBox }, ...cells)), key);
}

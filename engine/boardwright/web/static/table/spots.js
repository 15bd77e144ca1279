// What one place of a board shows.

import { cardFace, markNode } from "../cards/face.js";
import { el, fill, styled } from "./dom.js";
import { size } from "./kit.js";
import { owning, pieces, term, tokens } from "./marks.js";
import { describe } from "./things.js";

/** @import { Kit } from "./kit.js" */
/** @import { Board, Face, Lying, Spot } from "./types.js" */

/**
 * What is printed on a place and holds just now, such as the side of it that is up.
 * @param {Kit} kit
 * @param {string} key
 * @param {Lying} lying
 */
function inForce(kit, key, { marks = [] }) {
  const drawn = kit.data.boards.find(
    (board) => board.drawn && board.spots.some((spot) => spot.key === key),
  )?.drawn;
  const { fields = [], text = [], kind = "" } = kit.face(key) ?? {};
  /** @param {{shown_if: [string, boolean] | null}} part */
  const holds = ({ shown_if: test }) =>
    !test || marks.some(({ of }) => of === `${kind}.${test[0]}`) === test[1];
  const flags = [...fields, ...text].map(({ shown_if: test }) => test && `${kind}.${test[0]}`);
  return {
    fields: fields.filter((field) => holds(field) && !drawn?.includes(field.name)),
    text: text.filter(holds),
    flags,
  };
}

const ROOMY_TEXT = 60; // letters that a place holds at full size

/**
 * A place with a name and rules of its own. The head of a column has room only for the gist.
 * @param {Kit} kit
 * @param {string} key
 * @param {Lying} lying
 * @param {boolean} isBrief
 */
function tile(kit, key, lying, isBrief) {
  const { picture } = kit.look(key);
  const { fields, text } = inForce(kit, key, lying);
  /** @param {boolean} isHeading */
  const marks = (isHeading) => {
    const own = fields.filter(({ area }) => (area === "heading") === isHeading);
    return own.map((field) => markNode(field, kit.pictures, field.area === "foot"));
  };
  const more = new Set(text.map((line) => line.text)).size - 1;
  const rules = isBrief
    ? text
        .slice(0, 1)
        .map((line) => el("span", "rule", line.text, more > 0 && el("i", "", ` +${more} more`)))
    : text.map((line) => el("span", "rule", line.lead && el("b", "", `${line.lead}: `), line.text));
  const words = el("span", "tile-text", ...marks(false), ...rules);
  styled(words, {
    fit: Math.max(0.75, Math.min(1.15, Math.sqrt(ROOMY_TEXT / words.textContent.length))),
  });
  words.classList.toggle("long", words.textContent.length > ROOMY_TEXT / 2);
  const portrait = picture && styled(el("span", "tile-picture"), { picture: kit.url(picture) });
  const heading = el("span", "tile-heading", ...marks(true));
  return [
    el("span", "tile-name", kit.icon(key), kit.label(key)),
    el("span", "tile-body", portrait, el("span", "tile-side", heading, words)),
  ];
}

/**
 * A card as it lies in a slot. What it cost and where it might have gone no longer matter, so of
 * the marks beside its picture only the numbers stay.
 * @param {Kit} kit
 * @param {string} key
 */
function laid(kit, key) {
  const face = kit.face(key);
  const isKept = (/** @type {Face["fields"][0]} */ { area, text }) => {
    return (
      !face.picture ||
      area === "right" ||
      area === "heading" ||
      (area === "side" && /\d/.test(text))
    );
  };
  const drawn = cardFace({ ...face, fields: face.fields.filter(isKept) }, kit.pictures);
  drawn.classList.add("wide");
  return drawn;
}

/**
 * What is printed on a cell, in brief.
 * @param {Kit} kit
 * @param {string} key
 * @param {Lying} lying
 */
function ground(kit, key, lying) {
  const words = inForce(kit, key, lying).fields.map((field) =>
    markNode(field, kit.pictures, false),
  );
  const icon = kit.icon(key);
  return icon || words.length ? el("span", "ground", icon, ...words) : null;
}

/**
 * @param {Kit} kit
 * @param {Lying} lying
 * @param {boolean} isWide
 */
function topCards(kit, { piles = [] }, isWide) {
  return piles.map((pile) => {
    const top = pile.cards[pile.cards.length - 1];
    const under = size(pile) > 1 && el("span", "badge below", `+${size(pile) - 1}`);
    const key = top.face ?? top.back ?? "";
    const face = isWide ? laid(kit, key) : el("span", "token", top.face ? term(kit, key) : "?");
    return el("span", isWide ? "laid" : "held-cards", face, tokens(kit, top.marks), under);
  });
}

/**
 * @param {Kit} kit
 * @param {HTMLElement} element
 * @param {Board} board
 * @param {Spot} spot
 * @param {Lying} lying
 */
export function drawSpot(kit, element, board, { key, shape, caption }, lying) {
  const { flags } = inForce(kit, key, lying);
  const { piles = [] } = lying;
  const marks = (lying.marks ?? []).filter(({ of }) => !flags.includes(of));
  const owner = owning(marks);
  if (shape === "tile" || shape === "head") {
    fill(
      element,
      ...tile(kit, key, lying, shape === "head"),
      ...topCards(kit, lying, false),
      tokens(kit, marks),
    );
  } else if (shape === "slot") {
    fill(element, ground(kit, key, lying), ...topCards(kit, lying, true), tokens(kit, marks));
  } else if (shape === "square" || shape === "hex") {
    const standing = pieces(kit, marks, board.axes, shape === "hex");
    const place = caption && el("span", "caption", caption);
    fill(element, ground(kit, key, lying), ...topCards(kit, lying, false), ...standing, place);
  } else {
    // The first flag of an edge or a corner that has no owner is the piece itself, such as a wall.
    const main = owner ?? marks.find((mark) => !kit.valueText(mark));
    const rest = marks.filter((mark) => mark !== main);
    const colour = owner?.seat === undefined ? main?.of : kit.seatKey(owner.seat);
    const built = colour && kit.tinted(el("span", owner ? "built owned" : "built"), colour);
    fill(element, built, shape === "route" && ground(kit, key, lying), tokens(kit, rest));
  }
  const tops = piles.map((pile) => pile.cards[pile.cards.length - 1]);
  element.dataset.also = tops.map((card) => card.thing).join(" ");
  element.classList.toggle("bare", !marks.length && !piles.length);
  const face = kit.face(key);
  const title = kit.label(key);
  const said = kit.describe(face?.summary ?? title, lying);
  describe(element, { ...lying, title, face: face && key, said });
}

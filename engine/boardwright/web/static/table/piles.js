// Cards, and the ways in which a zone's cards lie.

import { cardFace } from "../cards/face.js";
import { el, fill, set, styled } from "./dom.js";
import { size } from "./kit.js";
import { shape, term, tokens } from "./marks.js";
import { describe, thingButton } from "./things.js";

/** @import { Kit } from "./kit.js" */
/** @import { Card, Clue, Face, Pile } from "./types.js" */

const MOST_SPREAD = 24; // different cards; more than this lie in a heap
const TERSE = 100; // letters
const MOST_HELD = 2; // more hidden cards than this are a deck
const MOST_APART = 7; // with more cards than this, those that are alike share a place

/**
 * How large the cards of a spread must be. With no picture and few words, they can be short.
 * @param {Face[]} faces
 * @param {boolean} isIdle
 */
function sizeFor(faces, isIdle = false) {
  const isBare = faces.every(
    (face) => !face.is_back && !face.picture && !face.icon && face.summary.length < TERSE,
  );
  if (isBare && faces.some((face) => face.text.length + face.fields.length)) return "terse";
  if (faces.some((face) => face.text.length > 0 || face.fields.length > 1)) return "wordy";
  return isIdle ? "idle" : "plain";
}

/**
 * A card's face or back, with the shape that is printed on it.
 * @param {Kit} kit
 * @param {string} key
 */
export function printed(kit, key) {
  const face = kit.face(key);
  const field = kit.look(key).shape?.field;
  if (!field) return cardFace(face, kit.pictures);
  const fields = face.fields.filter(({ name }) => name !== field);
  const drawn = cardFace({ ...face, fields, picture: null, icon: { text: "" } }, kit.pictures);
  drawn.querySelector(".card-emblem")?.replaceWith(shape(kit, key));
  return drawn;
}

/**
 * @param {Kit} kit
 * @param {Clue[]} clues
 */
export function clueText(kit, clues) {
  const told = clues.map(({ label, values }) => {
    return `${label}: ${values.map((value) => kit.valueText(value)).join(" or ")}`;
  });
  return told.join(". ");
}

/**
 * @param {Kit} kit
 * @param {Clue[]} clues
 */
function clueRows(kit, clues) {
  const rows = clues.map(({ values }) => {
    const options = values.map((value) => {
      const text = kit.valueText(value);
      if (!value.look || !kit.look(value.look).colour) return el("span", "may-be", text);
      const option = el("span", "may-be", values.length > 1 ? text.slice(0, 1) : text);
      return kit.tinted(option, value.look);
    });
    return el("span", values.length === 1 ? "clue sure" : "clue", ...options);
  });
  return el("span", "clues", ...rows);
}

/**
 * @param {Kit} kit
 * @param {Card[]} alike
 */
function cardButton(kit, alike) {
  const [card] = alike;
  const key = card.face ?? card.back ?? "";
  const count = alike.reduce((sum, each) => sum + (each.count ?? 1), 0);
  const held = (card.piles ?? []).reduce((sum, pile) => sum + size(pile), 0);
  const made = fill(
    thingButton(card.face ? "card" : "card face-down", card.thing),
    printed(kit, key),
    tokens(kit, card.marks),
    card.clues && clueRows(kit, card.clues),
    count > 1 && el("span", "badge", `×${count}`),
    held > 0 && el("span", "badge below", `+${held}`),
  );
  made.dataset.also = alike
    .slice(1)
    .map((each) => each.thing)
    .join(" ");
  const { title, summary } = kit.face(key);
  // With no picture, the fewer the words, the larger they can be.
  styled(made, { print: Math.max(5.4, Math.min(8.5, 85 / Math.sqrt(summary.length))) });
  const known = card.clues ? `. Known: ${clueText(kit, card.clues)}` : "";
  const said = kit.describe(count > 1 ? `${count} of ${summary}` : summary, card) + known;
  return describe(made, { ...card, title, face: key, said });
}

/**
 * @param {Card[]} cards
 * @returns {Card[][]}
 */
export function gathered(cards) {
  /** @type {Map<string, Card[]>} */
  const groups = new Map();
  for (const card of cards) {
    const key = card.face
      ? JSON.stringify([card.face, card.marks, card.piles, card.clues])
      : card.thing;
    groups.set(key, [...(groups.get(key) ?? []), card]);
  }
  return [...groups.values()];
}

/**
 * Only the top card shows, and a click goes through the rest.
 * @param {Kit} kit
 * @param {Pile} pile
 */
function heap(kit, pile) {
  const top = pile.cards[pile.cards.length - 1];
  const key = top.face ?? top.back ?? "";
  const title = kit.pileName(pile);
  const made = thingButton(size(pile) > 1 ? "card heap deep" : "card heap", pile.thing);
  fill(made, printed(kit, key), el("span", "badge", String(size(pile))));
  const said = `${title}, ${size(pile)} in all. On top: ${kit.face(key).summary}`;
  return describe(made, { title, piles: [pile], said });
}

/**
 * @param {Kit} kit
 * @param {Pile} pile
 * @param {{isOnOffer: boolean, isApart: boolean}} how Cards on offer must all show, and lie apart
 *   if several are to be picked.
 */
export function pileNode(kit, pile, { isOnOffer, isApart }) {
  const { lies, idle } = kit.look(pile.of);
  const { cards } = pile;
  const isGathered = !isApart && (idle || cards.length > MOST_APART);
  const groups = isGathered ? gathered(cards) : cards.map((card) => [card]);
  const isBlind = cards.every((card) => card.back && !card.clues);
  // A zone that nobody looks into may be a deck, or just hold a card that something is known of.
  const isSpread = lies === "spread" || (lies === "deck" && !isBlind && size(pile) <= MOST_HELD);
  const isHeap =
    !isOnOffer && (!isSpread || groups.length > MOST_SPREAD || (isBlind && cards.length < 2));
  const drawn = !cards.length
    ? [el("span", "card vacant", el("span", "visually-hidden", "empty"))]
    : isHeap
      ? [heap(kit, pile)]
      : groups.map((alike) => cardButton(kit, alike));
  const keys = (pile.keys ?? []).map((key) => term(kit, key));
  const name = el("div", "pile-name", ...(keys.length ? keys : [kit.label(pile.of)]));
  const isSmall = isHeap || !cards.length || (isBlind && !isOnOffer);
  const faces = cards.map((card) => kit.face(card.face ?? card.back ?? ""));
  const hasShapes = cards.some((card) => card.face && kit.look(card.face).shape);
  const look = isSmall
    ? "small"
    : `spread ${hasShapes ? "shaped" : sizeFor(faces, idle && cards.every((card) => !card.clues))}`;
  const made = el("div", `pile ${look}`, name, el("div", "cards", ...drawn));
  styled(made, { count: drawn.length });
  made.classList.toggle("empty", !cards.length && !pile.keys);
  return set(made, { role: "group", "aria-label": kit.pileName(pile), "data-group": "" });
}

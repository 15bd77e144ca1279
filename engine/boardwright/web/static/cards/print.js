// Lays the chosen cards out nine to a sheet.

import { cardFace } from "./face.js";

/**
 * @typedef {import("./face.js").Face} Face
 * @typedef {{face: Face, back: Face, copies: number}} Card
 */

const ACROSS = 3;
const A_SHEET = ACROSS * ACROSS;
const SMALLEST_TEXT = 0.5; // about 4.5 points

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{cards: Card[]}[]} */
const decks = JSON.parse(byId("decks").textContent ?? "[]");
const sheets = byId("sheets");

/** @param {(Face | undefined)[]} faces Row by row. */
function sheet(faces) {
  const node = document.createElement("section");
  const grid = document.createElement("div");
  node.className = "sheet";
  grid.className = "sheet-cards";
  for (const face of faces) {
    const place = document.createElement("div");
    if (face) {
      place.className = "sheet-card";
      place.setAttribute("role", "img");
      place.setAttribute("aria-label", face.summary);
      place.dataset.title = face.title;
      place.append(cardFace(face, sheets.dataset.pictures ?? ""));
    }
    grid.append(place);
  }
  for (const way of ["down", "across"]) {
    for (let at = 0; at <= ACROSS; at++) {
      const mark = document.createElement("div");
      mark.className = `cut cut-${way}`;
      mark.style.setProperty("--at", String(at));
      grid.append(mark);
    }
  }
  node.append(grid);
  return node;
}

/** Shrinks any text that would be cut off, and gives the names of the cards where some still is. */
function fitTexts() {
  /** @param {HTMLElement} text */
  const overflows = (text) => text.scrollHeight > text.clientHeight + 1;
  /** @param {HTMLElement} text */
  const fit = (text) => Number(text.style.getPropertyValue("--fit"));
  const texts = /** @type {HTMLElement[]} */ ([...sheets.querySelectorAll(".card-text")]);
  let crowded = texts.filter(overflows);
  while (crowded.some((text) => fit(text) > SMALLEST_TEXT)) {
    for (const text of crowded) {
      text.style.setProperty("--fit", String(Math.max(SMALLEST_TEXT, fit(text) - 0.05)));
    }
    crowded = crowded.filter(overflows);
  }
  const cards = crowded.map((text) => /** @type {HTMLElement} */ (text.closest(".sheet-card")));
  return [...new Set(cards.map((card) => card.dataset.title))];
}

/** @param {HTMLFormElement} form */
function layOut(form) {
  const choices = new FormData(form);
  const cards = choices
    .getAll("deck")
    .flatMap((deck) => decks[Number(deck)].cards)
    .flatMap((card) => Array.from({ length: card.copies }, () => card));
  const pages = [];
  for (let start = 0; start < cards.length; start += A_SHEET) {
    const own = cards.slice(start, start + A_SHEET);
    pages.push(sheet(own.map((card) => card.face)));
    if (choices.has("backs")) {
      // Turning a sheet over on its long edge swaps left and right.
      const behind = (/** @type {number} */ at) => own[at + ACROSS - 1 - 2 * (at % ACROSS)]?.back;
      pages.push(sheet(Array.from({ length: A_SHEET }, (_, at) => behind(at))));
    }
  }
  document.body.dataset.paper = String(choices.get("paper"));
  sheets.replaceChildren(...pages);
  const count = Math.ceil(cards.length / A_SHEET);
  byId("count").textContent = `${cards.length} cards on ${count} sheet${count === 1 ? "" : "s"}.`;
  const crowded = fitTexts();
  byId("crowded").hidden = !crowded.length;
  byId("crowded").textContent =
    `The text is too long for the card on ${crowded.join(", ")}. ` +
    "Give it a shorter phrase under `display`.";
}

const form = document.querySelector("form");
if (form) {
  if (/-(US|CA|MX)$/u.test(navigator.language)) form.paper.value = "letter";
  form.addEventListener("change", () => layOut(form));
  byId("print").addEventListener("click", () => window.print());
  layOut(form);
}

// What things are called and how they look.

import { iconNode } from "../cards/face.js";
import { el, set, styled } from "./dom.js";

/** @import { KitData, Look, Lying, Mark, Pile, Value } from "./types.js" */

export class Kit {
  /** @type {(string | null)[]} The names that people gave. */
  names = [];

  /**
   * @param {KitData} data
   * @param {string} pictures What a picture's address starts with.
   */
  constructor(data, pictures) {
    this.data = data;
    this.pictures = pictures;
  }

  /**
   * @param {string} key
   * @returns {Look}
   */
  look(key) {
    return this.data.looks[key.replace(/#\d+$/, "")] ?? { label: key };
  }

  /** @param {string} key */
  face(key) {
    return this.data.faces[key.replace(/#\d+$/, "")];
  }

  /** @param {string} key */
  icon(key) {
    const { icon } = this.look(key);
    return icon ? set(iconNode(icon, this.pictures), { "aria-hidden": "true" }) : null;
  }

  /** @param {string} picture */
  url(picture) {
    return `url("${this.pictures}${encodeURIComponent(picture)}")`;
  }

  /** @param {number} seat */
  seatKey(seat) {
    return this.data.seats[seat].key;
  }

  /**
   * The seat that a key stands for, if it stands for one.
   * @param {string} key
   */
  seatOf(key) {
    const seat = this.data.seats.findIndex((each) => each.key === key);
    return seat < 0 ? undefined : seat;
  }

  /** @param {number} seat */
  name(seat) {
    return this.names[seat] || this.look(this.seatKey(seat)).label;
  }

  /** @param {string} key */
  label(key) {
    const seat = this.seatOf(key);
    return seat === undefined ? this.look(key).label : this.name(seat);
  }

  /**
   * Gives an element the colour of a thing, if that has one.
   * @template {HTMLElement | SVGElement} E
   * @param {E} element
   * @param {string} key
   */
  tinted(element, key) {
    const { colour, ink } = this.look(key);
    element.classList.toggle("tinted", Boolean(colour));
    return styled(element, { tint: colour, "on-tint": ink });
  }

  /**
   * A seat's name after a dot of its colour.
   * @param {number} seat
   */
  who(seat) {
    return el("span", "who", this.tinted(el("span", "dot"), this.seatKey(seat)), this.name(seat));
  }

  /** @param {Value} value */
  valueText(value) {
    if (value.seat !== undefined) return this.name(value.seat);
    if (value.look) return this.label(value.look);
    return value.back ? "face down" : String(value.count ?? value.text ?? "");
  }

  /** @param {Mark} mark */
  markText(mark) {
    const keys = (mark.keys ?? []).map((key) => this.label(key));
    return [this.label(mark.of), ...keys, this.valueText(mark)].filter(Boolean).join(" ");
  }

  /** @param {Pile} pile */
  pileName(pile) {
    return [pile.of, ...(pile.keys ?? [])].map((key) => this.label(key)).join(": ");
  }

  /**
   * A thing with all that lies on it, for a screen reader.
   * @param {string} name
   * @param {Lying} lying
   */
  describe(name, { marks = [], piles = [] }) {
    const tops = piles.map((pile) => {
      const top = pile.cards[pile.cards.length - 1];
      const below = size(pile) > 1 ? `, on ${size(pile) - 1} more` : "";
      return `${this.face(top.face ?? top.back ?? "").summary}${below}`;
    });
    const parts = [name, ...tops, ...marks.map((mark) => this.markText(mark))];
    return parts.map((part) => part.replace(/\.$/, "")).join(". ");
  }
}

/** @param {Pile} pile */
export function size(pile) {
  return pile.cards.reduce((sum, card) => sum + (card.count ?? 1), 0);
}

// The row of players in the top bar: their points, whose move it is, and a way to each one's place.

import { button, el, fill, set } from "./dom.js";
import { isScored } from "./scores.js";

/** @import { Kit } from "./kit.js" */
/** @import { Scene } from "./types.js" */

export class Roster {
  element = set(el("nav", "roster"), { "aria-label": "Go to a player’s place" });

  /**
   * @param {Kit} kit
   * @param {HTMLElement[]} places By seat.
   */
  constructor(kit, places) {
    this.kit = kit;
    this.places = places;
    this.buttons = places.map((place) => button("", () => place.scrollIntoView(), ""));
    fill(this.element, ...this.buttons);
  }

  /** @param {Scene} scene */
  draw({ scores, status }) {
    // Places with no cards and no mat are small enough to be in sight already.
    this.element.hidden = !this.places.some((place) => place.querySelector(".pile, .board"));
    this.buttons.forEach((each, seat) => {
      const points = isScored(scores) && scores?.totals[seat];
      fill(each, el("span", "", this.kit.name(seat)), points && el("b", "", points));
      this.kit.tinted(each, this.kit.seatKey(seat));
      each.classList.toggle("active", seat === status.decider);
    });
  }
}

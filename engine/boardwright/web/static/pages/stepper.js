/** The controls for stepping through a finished game. */

import { button, make } from "./elements.js";

export class Stepper {
  #send;
  #slider = make("input", { type: "range", min: "0", ariaLabel: "Move" });
  #place = make("output");
  #at = 0;
  /** The stop that was last asked for, while its answer is on the way. */
  #asked = /** @type {number | null} */ (null);

  /** @param {import("./connection.js").Connection["send"]} send */
  constructor(send) {
    this.#send = send;
    this.#slider.oninput = () => this.#ask();
    const step = (/** @type {string} */ text, /** @type {number} */ by) =>
      button(text, () => {
        this.#slider.valueAsNumber += by;
        this.#ask();
      });
    this.controls = [step("Back", -1), this.#slider, step("Next", 1), this.#place];
  }

  /** One question at a time, however fast the slider is dragged. */
  #ask() {
    const at = this.#slider.valueAsNumber;
    if (this.#asked === null && at !== this.#at && this.#send({ type: "review", at })) {
      this.#asked = at;
    }
  }

  /** @param {{at: number, last: number} | null} review */
  show(review) {
    if (!review) {
      this.#asked = null;
      return;
    }
    this.#at = review.at;
    this.#slider.max = String(review.last);
    this.#place.value = `${review.at} of ${review.last}`;
    if (this.#asked === null) this.#slider.valueAsNumber = review.at;
    if (this.#asked === review.at) {
      this.#asked = null;
      this.#ask();
    }
  }
}

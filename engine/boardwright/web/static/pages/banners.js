/** The strips above the table: a lost connection, faults in the rules, questions from others. */

import { button, fault, make } from "./elements.js";

/** @typedef {import("./connection.js").Status} Status */

export class Banners {
  #root;
  #send;
  /** @type {Map<string, {key: string, element: HTMLElement}>} */
  #shown = new Map();

  /**
   * @param {HTMLElement} root
   * @param {import("./connection.js").Connection["send"]} send
   */
  constructor(root, send) {
    this.#root = root;
    this.#send = send;
  }

  /**
   * A strip is built again only when its `data` changes, so it keeps the focus.
   * @param {string} name
   * @param {unknown} data Nothing shows if it is false, null or empty.
   * @param {() => (Node | string | false)[]} content
   */
  set(name, data, content) {
    const key = JSON.stringify(data);
    if (this.#shown.get(name)?.key === key) return;
    this.#shown.get(name)?.element.remove();
    this.#shown.delete(name);
    if (!data) return;
    const element = make("div", { className: `banner banner-${name}` }, ...content());
    this.#shown.set(name, { key, element });
    this.#root.append(element);
  }

  /** @param {Status} status */
  show({ problems, stopped, watched, undo, names, seats, holder, handover }) {
    this.set("problems", problems.length > 0 && problems, () =>
      problems.map(({ message, details }) => fault(message, details)),
    );
    this.set("stopped", stopped, () => [make("p", {}, stopped)]);
    this.set("watched", watched, () => [make("p", {}, "The host is looking at all the secrets.")]);
    this.set("undo", seats.length > 0 && undo, () => (undo ? this.#undo(names[undo.seat], undo.mustVote) : []));
    const next = holder !== null && handover !== null && names[handover];
    this.set("handover", next, () => [
      make("p", {}, `It is ${next}’s move.`),
      button("Hide my cards, and pass the screen", () => this.#send({ type: "cover" }), "primary"),
    ]);
  }

  /**
   * @param {string} name
   * @param {boolean} mustVote
   */
  #undo(name, mustVote) {
    const vote = (/** @type {boolean} */ agrees) => () => this.#send({ type: "vote", agrees });
    return [
      make("p", {}, `${name} asks to take a move back.${mustVote ? "" : " Waiting for the others."}`),
      mustVote && button("Allow it", vote(true), "primary"),
      button("Play on", vote(false)),
    ];
  }
}

// How far a person has got with answering one question.

/** @import { Kit } from "./kit.js" */
/** @import { Pick, Question } from "./types.js" */

export class Picking {
  /** @type {string | null} Only picks with this verb are lit. */
  verb = null;
  /** @type {Pick[]} Those of a thing that has several, once it has been clicked. */
  narrowed = [];
  /** @type {Set<Pick>} Where several are wanted. */
  selected = new Set();
  /** @type {string[]} */
  hinted = [];
  /** @type {Map<string, Pick[]>} */
  #byThing = new Map();

  /**
   * @param {Question} question
   * @param {(names: string[]) => void} send
   */
  constructor(question, send) {
    this.question = question;
    this.send = send;
    for (const pick of question.picks) {
      for (const thing of pick.things ?? []) {
        this.#byThing.set(thing, [...(this.#byThing.get(thing) ?? []), pick]);
      }
    }
  }

  /**
   * What a click on a button for these things may mean. Cards that are alike count once.
   * @param {string[]} things
   */
  picksOf(things) {
    const { held } = this;
    if (held) return things.includes(held.lands ?? "") ? [held] : [];
    const all = things.flatMap((thing) => this.#byThing.get(thing) ?? []);
    const meant = all.filter((pick) => this.verb === null || pick.verb === this.verb);
    return meant.filter(
      (pick, at) => at === meant.findIndex((x) => x.verb === pick.verb && x.text === pick.text),
    );
  }

  /** @param {string[]} things */
  isOffered(things) {
    return things.some((thing) => this.#byThing.has(thing) || thing === this.held?.lands);
  }

  /** A piece with only one move, once it has been taken up. */
  get held() {
    return this.narrowed.length === 1 && this.narrowed[0].lands ? this.narrowed[0] : null;
  }

  get isComplete() {
    return this.selected.size === this.question.count;
  }

  /**
   * @param {string[]} things
   * @param {boolean} hovers Whether the pointer has shown what a shape would cover. If not, a first
   *   tap shows it.
   */
  click(things, hovers = true) {
    const { held } = this;
    if (held && !this.picksOf(things).length) {
      this.narrowed = [];
      if (held.things?.some((thing) => things.includes(thing))) return;
    }
    if (!this.picksOf(things).length) this.verb = null;
    const picks = this.picksOf(things);
    const [first] = picks;
    const isSure = this.narrowed[0] === first || !(first.lands || (first.covers && !hovers));
    if (picks.length === 1 && isSure) this.take(first);
    else this.narrowed = picks;
  }

  /** @param {Pick} pick */
  take(pick) {
    this.narrowed = [];
    if (this.question.count === 1 || pick.declines) this.send([pick.name]);
    else if (!this.selected.delete(pick) && !this.isComplete) this.selected.add(pick);
  }

  confirm() {
    this.send([...this.selected].map((pick) => pick.name));
  }

  /** @param {string} verb */
  toggle(verb) {
    this.verb = this.verb === verb ? null : verb;
    this.narrowed = [];
  }

  /** Whether there was anything to let go of. */
  cancel() {
    const wasBusy = this.verb !== null || this.narrowed.length + this.selected.size > 0;
    this.verb = null;
    this.narrowed = [];
    this.selected.clear();
    return wasBusy;
  }
}

/**
 * @param {Kit} kit
 * @param {Pick} pick
 */
export function wording(kit, { verb, text, value }) {
  return [verb, value?.seat === undefined ? text : kit.name(value.seat)].filter(Boolean).join(": ");
}

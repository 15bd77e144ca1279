/** What the start page and the lab share: asking the server, and the fields for a game. */

import { byId, fault, make } from "./elements.js";

/**
 * @typedef {{name: string, title: string, isOwn: boolean}} Listed
 * @typedef {{game: string | null, players: number | null, options: Record<string, string>,
 *   agents: string[], seed: string}} Defaults
 * @typedef {{games: Listed[], agents: string[], defaults: Defaults}} Catalogue
 * @typedef {{name: string, label: string, doc: string, value: string, kind: string, words?: string[],
 *   low?: number, high?: number}} Option
 * @typedef {{doc: string, counts: number[], seats: string[], options: Option[],
 *   warnings: string[]}} Game
 */

/**
 * The server's answer, or else null, with the reason shown on the page.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body, method = body ? "POST" : "GET") {
  try {
    const response = await fetch(path, { method, body: body && JSON.stringify(body) });
    const answer = await response.json();
    if (response.ok) return answer;
    showFaults(fault(answer.message, answer.problems));
  } catch {
    showFaults(fault("The server does not answer. Is it still running?"));
  }
  return null;
}

/** @param {...Node} faults */
export function showFaults(...faults) {
  byId("faults", HTMLElement).replaceChildren(...faults);
}

/**
 * @param {HTMLSelectElement} select
 * @param {Listed[]} games
 */
export function listGames(select, games) {
  for (const isOwn of [true, false]) {
    const options = games
      .filter((game) => game.isOwn === isOwn)
      .map(({ name, title }) => new Option(isOwn ? `${title} (${name})` : title, name));
    const label = isOwn ? "Your rules" : "Bundled games";
    if (options.length) select.append(make("optgroup", { label }, ...options));
  }
}

/**
 * @param {HTMLSelectElement} select
 * @param {Game} game
 */
export function listCounts(select, { counts, seats }) {
  select.replaceChildren(...counts.map((count) => new Option(String(count))));
  select.value = String(seats.length);
}

/** @param {string} name */
export function inWords(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** A field for each of a game's options, and one for other settings, as `--set` takes them. */
export class OptionFields {
  #root;
  /** @type {{option: Option, read: () => string}[]} */
  #fields = [];
  #others = make("textarea", { rows: 2, placeholder: "Kind.item.field=5", spellcheck: false });

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @param {Option[]} options
   * @param {Record<string, string>} given
   */
  show(options, given) {
    this.#fields = [];
    this.#others.value = Object.entries(given)
      .filter(([name]) => !options.some((option) => option.name === name))
      .map(([name, value]) => `${name}=${value}`)
      .join("\n");
    this.#root.replaceChildren(
      ...options.map((option) => this.#field(option, given[option.name] ?? option.value)),
      make("label", { className: "field" }, "Changes to cards, one to a line", this.#others),
    );
  }

  /**
   * @param {Option} option
   * @param {string} value
   */
  #field(option, value) {
    const input = option.words
      ? make("select", {}, ...option.words.map((word) => new Option(inWords(word), word)))
      : make("input", inputFor(option));
    const box = option.kind === "flag" && input instanceof HTMLInputElement ? input : null;
    if (box) box.checked = /^(true|yes)$/i.test(value);
    else input.value = value;
    this.#fields.push({ option, read: () => (box ? String(box.checked) : input.value) });
    const doc = option.doc !== "" && make("small", { className: "muted aside" }, option.doc);
    return make("label", { className: "option" }, make("span", {}, option.label, doc), input);
  }

  /** Only what differs from the rules, so that a later change to a default takes effect. */
  get settings() {
    const changed = this.#fields.filter(({ option, read }) => read() !== option.value);
    const others = this.#others.value.split("\n").filter((line) => line.trim());
    return Object.fromEntries([
      ...changed.map(({ option, read }) => [option.name, read()]),
      ...others.map((line) => line.split(/=(.*)/).map((part) => part.trim()).concat("")),
    ]);
  }
}

/** @param {Option} option */
function inputFor({ kind, low, high }) {
  if (kind === "number") return { type: "number", min: `${low}`, max: `${high}`, required: true };
  return { type: kind === "flag" ? "checkbox" : "text" };
}

// The story of the game, and what others have done since this seat last chose.

import { button, el, fill, set } from "./dom.js";

/** @import { Kit } from "./kit.js" */
/** @import { Actions, Line, Word } from "./types.js" */

const MOST_LISTED = 4; // cards that go the same way
const MOST_DRAWN = 300; // lines, until the reader asks for the rest

/**
 * @param {Kit} kit
 * @param {Word[]} words
 */
function phrase(kit, words) {
  return words.map((word) => {
    if (typeof word === "string") return word;
    if ("seat" in word) return el("b", "", kit.name(word.seat));
    return set(el("i", "", kit.label(word.look)), {
      "data-face": kit.face(word.look) ? word.look : null,
      "data-names": word.thing ?? null,
    });
  });
}

/**
 * Moves that go the same way, and the parts of one choice, are told together.
 * @param {Line} line
 * @param {Line | undefined} before
 */
function joins(line, before) {
  if (line.kind !== before?.kind) return false;
  return line.kind === "move"
    ? JSON.stringify(line.way) === JSON.stringify(before.way)
    : Boolean(line.follows);
}

/** @param {Line[]} lines */
function grouped(lines) {
  /** @type {Line[][]} */
  const groups = [];
  lines.forEach((line, at) =>
    joins(line, lines[at - 1]) ? groups[groups.length - 1].push(line) : groups.push([line]),
  );
  return groups;
}

/**
 * @param {Kit} kit
 * @param {Line[]} group
 */
function sentence(kit, group) {
  const [first] = group;
  const joint = first.kind === "move" ? ", " : " → ";
  const parts = group.flatMap((line, at) => [at ? joint : "", ...phrase(kit, line.words)]);
  if (first.kind !== "move") return parts;
  const isUnseen = group.every((line) => typeof line.words[0] === "string");
  const isCounted = group.length > (isUnseen ? 1 : MOST_LISTED);
  return [...(isCounted ? [`${group.length} cards`] : parts), ...phrase(kit, first.way ?? [])];
}

export class Log {
  /** @type {Line[]} */
  lines = [];
  #list = el("ol", "log-lines");
  #scroller = set(el("div", "log-scroller"), { tabindex: 0, role: "group", "aria-label": "Log" });
  #details = set(el("input"), { type: "checkbox" });
  #isWhole = false;
  /** @type {WeakMap<Line, {size: number, item: HTMLElement}>} */
  #drawn = new WeakMap();

  /**
   * @param {Actions} actions
   * @param {() => void} changed
   */
  constructor(actions, changed) {
    this.actions = actions;
    this.#details.addEventListener("change", changed);
    const showAll = () => {
      this.#isWhole = true;
      changed();
    };
    this.earlier = button("quiet", showAll, "Show earlier lines");
    const head = el(
      "div",
      "area-head",
      el("h2", "", "Log"),
      el("label", "", this.#details, "Every change"),
    );
    this.element = el(
      "section",
      "area log",
      head,
      fill(this.#scroller, el("div", "", this.earlier, this.#list)),
    );
  }

  /** Words everything anew, as after a change of rules or of names. */
  forget() {
    this.#drawn = new WeakMap();
  }

  /** @param {boolean} isDetailed */
  set details(isDetailed) {
    this.#details.checked = isDetailed;
  }

  /**
   * What has happened since a seat's last pick, or for an onlooker, in the latest run of picks.
   * Picks that were made at the same time come out together, so they are all news.
   * @param {number | null} seat
   */
  since(seat) {
    const picks = this.lines.filter((line) => line.kind === "pick" && line.seat !== undefined);
    const latest = picks[picks.length - 1]?.seat;
    let last = picks.findLastIndex((line) =>
      seat === null ? line.seat !== latest : line.seat === seat,
    );
    const next = seat === null ? 1 : 0;
    while (picks[last + next]?.beside) last -= 1;
    const from = last < 0 ? 0 : this.lines.indexOf(picks[last]) + next;
    const rest = this.lines.slice(from).filter((line) => line.kind !== "pick" || line.seat !== seat);
    const start = rest.findIndex((line) => line.kind === "pick" && line.seat !== undefined);
    return start < 0 ? [] : rest.slice(start);
  }

  /**
   * The picks among some lines, in brief, and the last roll if nothing has been picked since.
   * @param {Kit} kit
   * @param {Line[]} lines
   */
  summary(kit, lines) {
    const groups = grouped(lines.filter((line) => line.kind === "pick" && line.seat !== undefined));
    const last = this.lines.findLast((line) => line.kind === "pick");
    if (
      last &&
      last.seat === undefined &&
      this.lines.some((line) => line.seat !== undefined && line.kind === "pick")
    ) {
      groups.push([last]);
    }
    return groups.flatMap((group, at) => {
      const { seat } = group[0];
      const opens = seat !== undefined && seat !== groups[at - 1]?.[0].seat;
      return [at && !opens ? " · " : " ", opens && kit.who(seat), ...sentence(kit, group)];
    });
  }

  /**
   * @param {Kit} kit
   * @param {Line[]} fresh
   */
  draw(kit, fresh) {
    const groups = grouped(
      this.lines.filter((line) => this.#details.checked || line.kind !== "detail"),
    );
    const shown = this.#isWhole ? groups : groups.slice(-MOST_DRAWN);
    const isFresh = new Set(fresh);
    const items = shown.map((group) => {
      let drawn = this.#drawn.get(group[0]);
      if (drawn?.size !== group.length) {
        drawn = { size: group.length, item: this.#item(kit, group) };
        this.#drawn.set(group[0], drawn);
      }
      drawn.item.classList.toggle("fresh", isFresh.has(group[0]));
      return drawn.item;
    });
    const kept = new Set(items);
    for (const child of [...this.#list.children]) {
      if (!kept.has(/** @type {HTMLElement} */ (child))) child.remove();
    }
    let next = this.#list.firstElementChild;
    for (const item of items) {
      if (item === next) next = item.nextElementSibling;
      else this.#list.insertBefore(item, next);
    }
    this.earlier.hidden = shown.length === groups.length;
  }

  /**
   * @param {Kit} kit
   * @param {Line[]} group
   */
  #item(kit, group) {
    const [{ kind, seat, rule }] = group;
    const { rule: follow } = this.actions;
    const link = rule && follow && button("rule-link", () => follow(rule), `line ${rule.line}`);
    if (kind === "turn") return set(el("li", "told-turn"), { "aria-hidden": "true" });
    return el(
      "li",
      `told-${kind}`,
      link,
      seat !== undefined && kit.who(seat),
      ...sentence(kit, group),
    );
  }
}

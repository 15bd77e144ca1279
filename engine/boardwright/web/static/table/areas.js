// The shared part of the table, and each player's place at it.

import { BoardView } from "./board.js";
import { el, fill, isStale, set } from "./dom.js";
import { counter } from "./marks.js";
import { pileNode } from "./piles.js";
import { isScored } from "./scores.js";

/** @import { Kit } from "./kit.js" */
/** @import { Area, Scene, Status } from "./types.js" */

export class AreaView {
  head = el("div", "area-head");
  counters = el("ul", "counters");
  piles = el("div", "piles");
  holdings = el("div", "holdings", this.counters, this.piles);

  /**
   * @param {Kit} kit
   * @param {number} [seat] None for the shared part.
   */
  constructor(kit, seat) {
    this.kit = kit;
    this.seat = seat;
    const mats = kit.data.boards.filter((board) => board.own && seat !== undefined);
    this.mats = mats.map((board) => new BoardView(kit, board, seat));
    this.body = el("div", "area-body");
    this.gather();
    this.element = el(
      "section",
      seat === undefined ? "area shared" : "area player",
      this.head,
      this.body,
    );
    if (seat === undefined) this.head.append(el("h2", "visually-hidden", "The table"));
    else kit.tinted(this.element, kit.seatKey(seat));
  }

  /** Takes the holdings back, if they have been laid elsewhere. */
  gather() {
    fill(this.body, ...this.mats.map((mat) => mat.element), this.holdings);
  }

  /**
   * @param {Scene} scene
   * @param {Status} status
   */
  draw(scene, status) {
    const { kit, seat } = this;
    const area = seat === undefined ? scene.table : scene.players[seat];
    const order = kit.data.order[seat === undefined ? "table" : "player"];
    if (seat !== undefined) this.#drawHead(seat, scene, status);
    if (isStale(this.counters, [area.counters, kit.names])) {
      fill(this.counters, ...sorted(area.counters, order).map((each) => counter(kit, each)));
    }
    this.#drawPiles(sorted(area.piles, order), scene);
    for (const mat of this.mats) mat.draw(scene, null);
    this.element.hidden = seat === undefined && !area.counters.length && !area.piles.length;
  }

  /**
   * @param {Area["piles"]} piles
   * @param {Scene} scene
   */
  #drawPiles(piles, { question }) {
    const offered = new Set(question?.picks.flatMap((pick) => pick.things ?? []));
    const ways = piles.map((pile) => {
      const isOnOffer = pile.cards.some((card) => offered.has(card.thing));
      return { isOnOffer, isApart: isOnOffer && (question?.count ?? 1) > 1 };
    });
    if (!isStale(this.piles, [piles, ways, this.kit.names])) return;
    const drawn = piles.map((pile, at) => pileNode(this.kit, pile, ways[at]));
    // The piles of one `per` lie together, under its name.
    const names = [...new Set(piles.map((pile) => pile.of))];
    const groups = names.map((of) => {
      const own = drawn.filter((_, at) => piles[at].of === of);
      if (!piles.some((pile) => pile.of === of && pile.keys)) return own[0];
      return el(
        "div",
        "pile-set",
        el("div", "pile-name", this.kit.label(of)),
        el("div", "piles", ...own),
      );
    });
    fill(this.piles, ...groups);
  }

  /**
   * @param {number} seat
   * @param {Scene} scene
   * @param {Status} status
   */
  #drawHead(seat, scene, { roles = [] }) {
    const { kit } = this;
    const { scores } = scene;
    const isOwn = seat === scene.seat;
    const isActive = seat === scene.status.decider;
    const total = isScored(scores) ? scores?.totals[seat] : undefined;
    const hasWon = scores?.winners?.includes(seat);
    this.element.classList.toggle("own", isOwn);
    this.element.classList.toggle("active", isActive);
    if (!isStale(this.head, [kit.name(seat), isOwn, isActive, roles[seat], total, hasWon])) return;
    const role = isOwn ? "you" : kit.data.seats[seat].neutral ? "automatic" : roles[seat];
    const score =
      total !== undefined &&
      el("span", "score", el("b", "", total), total === "1" ? " point" : " points");
    fill(
      this.head,
      el("h2", "", kit.who(seat)),
      role && el("span", "role", role),
      (isActive || hasWon) && el("span", "to-play", hasWon ? "Winner" : "To play"),
      score && set(score, { title: "As if the game ended now" }),
    );
  }
}

/**
 * @template {{of: string}} T
 * @param {T[]} things
 * @param {string[]} order What comes first.
 */
function sorted(things, order) {
  /** @param {T} thing */
  const rank = ({ of }) => (order.includes(of) ? order.indexOf(of) : order.length);
  return [...things].sort((a, b) => rank(a) - rank(b));
}

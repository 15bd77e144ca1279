// Where the boards and the players' places go, from what kinds of thing the game has.

import { AreaView } from "./areas.js";
import { BoardView } from "./board.js";
import { el, fill, isStale, styled } from "./dom.js";
import { Roster } from "./roster.js";

/** @import { Kit } from "./kit.js" */
/** @import { Scene, Status } from "./types.js" */

export class Layout {
  stage = el("div", "stage");
  others = el("div", "others");
  /** @type {Set<number | null>} */
  #seatsShown = new Set();

  /** @param {Kit} kit */
  constructor(kit) {
    this.kit = kit;
    const { boards, seats, order } = kit.data;
    const shared = boards.filter((board) => !board.own);
    shared.sort((a, b) => order.table.indexOf(a.kind) - order.table.indexOf(b.kind));
    this.boards = shared.map((board) => new BoardView(kit, board));
    this.table = new AreaView(kit);
    this.players = seats.map((_, seat) => new AreaView(kit, seat));
    this.roster = new Roster(
      kit,
      this.players.map((area) => area.element),
    );
    this.hasMats = shared.length < boards.length;
  }

  /**
   * @param {Scene} scene
   * @param {Status} status
   */
  draw(scene, status) {
    this.#seatsShown.add(scene.seat);
    // On a screen that people share, a board that turned at every move would make them dizzy.
    const facing = this.#seatsShown.size > 1 ? null : scene.seat;
    for (const board of this.boards) board.draw(scene, facing);
    for (const area of [this.table, ...this.players]) area.draw(scene, status);
    if (isStale(this.stage, scene.seat)) this.#seat(scene);
    this.roster.draw(scene);
  }

  /** @param {Scene} scene */
  #seat({ seat, players, table }) {
    for (const area of this.players) area.gather();
    const places = this.players.map((area) => area.element);
    const mine = seat === null ? [] : [places[seat]];
    const rest = seat === null ? places : [...places.slice(seat + 1), ...places.slice(0, seat)];
    const boards = this.boards.map((board) => board.element);
    const isFlat = this.boards.every(({ board }) => board.shape === "flow");
    const hasCards = players[0].piles.length > 0 || (isFlat && table.piles.length > 0);
    const shared = this.table.element;
    if (boards.length && !hasCards && !this.hasMats) {
      this.stage.className = "stage board-alone";
      fill(this.stage, ...boards);
      fill(this.others, ...places, shared);
    } else if (seat === null) {
      this.stage.className = "stage";
      fill(this.stage, ...boards, shared, el("div", "ring", ...rest));
      fill(this.others);
    } else if (boards.length) {
      this.stage.className = "stage with-board";
      fill(this.stage, el("div", "boards", ...boards, shared), ...mine);
      fill(this.others, ...rest);
    } else if (this.hasMats) {
      // The mat takes the whole height, so all else lies beside it.
      const { holdings, element, mats } = this.players[seat];
      const hand = el("div", "area player own", holdings);
      styled(element, { aspect: mats[0].aspect });
      this.stage.className = "stage with-mats";
      fill(
        this.stage,
        element,
        el(
          "div",
          "beside",
          this.kit.tinted(hand, this.kit.seatKey(seat)),
          shared,
          el("div", "ring", ...rest.slice(0, -1)),
        ),
      );
      fill(this.others, ...rest.slice(-1));
    } else {
      // What one picks from comes first, so that no number of rivals pushes it out of sight.
      this.stage.className = "stage cards-alone";
      fill(this.stage, shared, ...mine, el("div", "ring", ...rest));
      fill(this.others);
    }
  }
}

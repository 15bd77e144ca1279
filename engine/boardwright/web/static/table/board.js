// A board: its spots are laid out once, and each is redrawn only when what lies on it changes.

import { el, fill, isStale, set, styled, svg } from "./dom.js";
import { drawSpot } from "./spots.js";
import { thingButton } from "./things.js";

/** @import { Kit } from "./kit.js" */
/** @import { Board, Scene, Spot } from "./types.js" */

const MARGIN = 0.14;
const LONG = 1.4; // a board of hexagons that is wider than this stands on end on a phone

export class BoardView {
  /** @type {Map<Spot, HTMLElement>} */
  #buttons = new Map();
  /** Width over height. */
  aspect = 1;

  /**
   * @param {Kit} kit
   * @param {Board} board
   * @param {number} [owner]
   */
  constructor(kit, board, owner) {
    this.kit = kit;
    this.board = board;
    this.owner = owner;
    this.surface = el("div", `board of-${board.shape} style-${board.style ?? "plain"}`);
    this.surface.classList.toggle("grows", Boolean(board.grows));
    this.element = set(el("div", `board-frame for-${board.shape}`, this.surface), {
      role: "group",
      "aria-label": board.own ?? `Board: ${kit.label(board.kind)}`,
      "data-group": "",
    });
    const { picture } = kit.look(board.kind);
    kit.tinted(this.surface, board.kind).classList.toggle("pictured", Boolean(picture));
    styled(this.surface, { backdrop: picture && kit.url(picture) });
  }

  /**
   * @param {Scene} scene
   * @param {number | null} facing The seat whose side is nearest.
   */
  draw(scene, facing) {
    const { board, kit, owner } = this;
    const suffix = owner === undefined ? "" : `@${owner}`;
    const shown = scene.shown[board.kind + suffix];
    const isTurned = facing !== null && Boolean(board.turned?.includes(facing));
    if (isStale(this.surface, [shown, isTurned, scene.seat])) {
      const wanted = shown && new Set(shown);
      this.#layOut(
        board.spots.filter((spot) => !wanted || wanted.has(spot.key)),
        isTurned,
        scene.seat,
      );
    }
    for (const [spot, element] of this.#buttons) {
      let lying = scene.spots[spot.shape === "head" ? spot.key : spot.key + suffix] ?? {};
      if (spot.shape === "head" && owner !== undefined) {
        lying = { ...lying, marks: lying.marks?.filter((mark) => (mark.seat ?? owner) === owner) };
      }
      const axes = board.axes?.map((axis) => axis.map((part) => (isTurned ? -part : part)));
      if (isStale(element, [lying, kit.names]))
        drawSpot(kit, element, { ...board, axes }, spot, lying);
    }
  }

  /**
   * All mats share the heads of their columns, so those are picked on one's own.
   * @param {Spot} spot
   * @param {number | null} seat
   */
  #thing(spot, seat) {
    const isShared = this.owner === undefined || (spot.shape === "head" && this.owner === seat);
    return isShared ? spot.key : `${spot.key}@${this.owner}`;
  }

  /**
   * @param {Spot[]} spots
   * @param {boolean} isTurned
   * @param {number | null} seat
   */
  #layOut(spots, isTurned, seat) {
    const { board, kit } = this;
    this.#buttons.clear();
    for (const spot of spots) {
      const made = thingButton(
        `spot ${spot.shape}${spot.dark ? " dark" : ""}`,
        this.#thing(spot, seat),
      );
      const { colour } = kit.look(spot.key);
      if (spot.band) kit.tinted(made, spot.band);
      else if (colour !== kit.look(board.kind).colour) kit.tinted(made, spot.key);
      this.#buttons.set(spot, made);
    }
    if (board.shape === "flow" || !spots.length) {
      fill(this.surface, ...this.#buttons.values());
      return;
    }
    const sign = isTurned ? -1 : 1;
    const labels = board.labels ?? [];
    const boxes = [
      ...spots.map((spot) => (spot.angle === undefined ? spot : { ...spot, w: 0, h: 0 })),
      ...labels.map((label) => ({ ...label, w: 0.2, h: 0.2 })),
      ...(board.sides ?? []).flatMap(({ line }) =>
        [0, 2].map((at) => ({ x: line[at], y: line[at + 1], w: 0.2, h: 0.2 })),
      ),
    ];
    const left = Math.min(...boxes.map(({ x, w }) => sign * x - w / 2)) - MARGIN;
    const top = Math.min(...boxes.map(({ y, h }) => sign * y - h / 2)) - MARGIN;
    const across = Math.max(...boxes.map(({ x, w }) => sign * x + w / 2)) + MARGIN - left;
    const down = Math.max(...boxes.map(({ y, h }) => sign * y + h / 2)) + MARGIN - top;
    /** @type {(element: HTMLElement, at: {x: number, y: number}) => HTMLElement} */
    const placed = (element, { x, y }) =>
      styled(element, { x: sign * x - left, y: sign * y - top });
    for (const [spot, made] of this.#buttons) {
      styled(placed(made, spot), { w: spot.w, h: spot.h, angle: `${spot.angle ?? 0}deg` });
    }
    const texts = labels.map((label) => {
      const made = el("span", label.upright ? "axis upright" : "axis", label.text);
      return set(placed(made, label), { "aria-hidden": "true" });
    });
    const lines = svg(
      "svg",
      {
        class: "lines",
        viewBox: `${left} ${top} ${across} ${down}`,
        preserveAspectRatio: "none",
        "aria-hidden": "true",
      },
      svg("g", { transform: `scale(${sign})` }, ...this.#lines(spots)),
    );
    this.aspect = across / down;
    this.element.classList.toggle(
      "long",
      board.shape === "hex" && !board.grows && this.aspect > LONG,
    );
    styled(this.element, { across, down });
    fill(this.surface, lines, ...texts, ...this.#buttons.values());
  }

  /** @param {Spot[]} spots */
  #lines(spots) {
    const { board, kit } = this;
    /** @type {(kind: string, points: number[]) => SVGElement} */
    const line = (kind, points) => svg("polyline", { class: kind, points: points.join(" ") });
    const found = (board.links ?? []).map((link) => line("link", link));
    for (const { band, x, y, w, h } of spots.filter((spot) => spot.band && spot.shape === "slot")) {
      found.push(
        kit.tinted(
          svg("rect", { class: "band", x: x - w / 2, y: y - h / 2, width: w, height: h }),
          band ?? "",
        ),
      );
    }
    found.push(...(board.sides ?? []).map((side) => kit.tinted(line("rim", side.line), side.look)));
    if (board.style === "lines") {
      const cells = spots.filter((spot) => spot.shape === board.shape);
      /** @type {(x: number, y: number) => string} */
      const place = (x, y) => `${Math.round(x * 10)} ${Math.round(y * 10)}`;
      const there = new Set(cells.map(({ x, y }) => place(x, y)));
      const [a, b] = board.axes ?? [];
      const steps = board.shape === "hex" ? [a, b, [b[0] - a[0], b[1] - a[1]]] : [a, b];
      for (const { x, y } of cells) {
        const ends = steps
          .map(([dx, dy]) => [x + dx, y + dy])
          .filter(([ex, ey]) => there.has(place(ex, ey)));
        found.push(...ends.map((end) => line("rank", [x, y, ...end])));
      }
    }
    return found;
  }
}

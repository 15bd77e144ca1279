// The table: draws scenes, and turns clicks into picks. It knows no game, and nothing of the server.

import { Closeup } from "./closeup.js";
import { Dock } from "./dock.js";
import { button, el, fill, isStale, styled } from "./dom.js";
import { KEYS, listenToKeys, listenToPresses, setTabStops } from "./input.js";
import { Kit } from "./kit.js";
import { Layout } from "./layout.js";
import { bringIntoSight, cover, light, point } from "./lighting.js";
import { Log } from "./log.js";
import { Picking, wording } from "./picking.js";
import { isScored, scoreSheet, verdict } from "./scores.js";
import { allThings, detailOf, thingAt, thingsOf } from "./things.js";

/** @import { Actions, KitData, Line, Scene, Status } from "./types.js" */

export class Table {
  /** For the page's own buttons. */
  tools = el("div", "tools");

  #title = el("h1", "", "Boardwright");
  #phase = el("span", "phase");
  #players = el("div", "players");
  #main = el("main", "felt");
  #result = el("section", "area result");
  #curtain = el("div", "curtain");
  #closeup = new Closeup();
  #undo = button("", () => this.#goBack(), "Undo");
  #hint = button("", () => this.#actions.hint?.(), "Hint");
  #scores = button("", () => this.#showScores(), "Scores");
  #reference = button("", () => this.#kit && this.#closeup.reference(this.#kit), "Reference");
  #dock = new Dock(() => this.#followDock(), [this.#undo, this.#hint]);
  #root;
  #actions;
  #log;

  /** @type {Kit | null} */
  #kit = null;
  /** @type {Layout | null} */
  #layout = null;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Picking | null} */
  #picking = null;
  /** @type {Picking | null} The part of a choice before this one. */
  #earlier = null;
  /** @type {string[] | null} What to pick once that part has been taken back. */
  #instead = null;
  /** @type {Set<string>} */
  #touched = new Set();
  #isLocked = false;
  #usesKeys = false;
  #usesTouch = false;

  /**
   * @param {HTMLElement} root
   * @param {Actions} actions One that is left out gets no button.
   */
  constructor(root, actions) {
    this.#root = root;
    this.#actions = actions;
    this.#log = new Log(actions, () => this.#drawLog());
    const keys = button("keys", () => this.#showKeys(), "Keys");
    const own = el("div", "tools", this.#scores, this.#reference, keys);
    const bar = el("header", "top-bar", this.#title, this.#phase, this.#players, own, this.tools);
    // On a phone, the bar scrolls away but for its row of players.
    new ResizeObserver(() => styled(bar, { above: `${this.#players.offsetTop}px` })).observe(bar);
    for (const part of [this.#curtain, this.#undo, this.#hint, this.#scores, this.#reference])
      part.hidden = true;
    root.classList.add("table");
    root.dataset.state = "waiting";
    fill(root, bar, this.#main, this.#curtain, this.#closeup.preview, this.#closeup.dialog);
    this.#listen();
  }

  /**
   * @param {KitData} data
   * @param {string} pictures What a picture's address starts with.
   */
  setKit(data, pictures) {
    const kit = (this.#kit = new Kit(data, new URL(pictures, location.href).href));
    const layout = (this.#layout = new Layout(kit));
    this.#scene = this.#picking = null;
    this.#title.textContent = data.name;
    this.#reference.hidden = !data.reference.length;
    this.#log.details = data.details;
    this.#log.forget();
    this.#result.hidden = true;
    fill(this.#players, layout.roster.element);
    const side = el("div", "side", layout.others, this.#log.element);
    fill(
      this.#main,
      el("div", "spread-out", el("div", "middle", this.#result, layout.stage), side),
      this.#dock.element,
    );
  }

  /**
   * @param {Scene} scene
   * @param {Status} status
   */
  show(scene, status = {}) {
    const [kit, layout] = [this.#kit, this.#layout];
    if (!kit || !layout) return;
    const { question } = scene;
    const wasOver = this.#scene?.status.over;
    if (isStale(this.#title, status.names) || !this.#scene) this.#log.forget();
    kit.names = status.names ?? [];
    const isNew = isStale(this.#main, scene) || this.#isLocked || !this.#scene;
    this.#scene = scene;
    this.#isLocked = Boolean(status.isSending);
    if (isNew) {
      this.#earlier = question?.partial ? this.#picking : null;
      this.#picking =
        question && this.#actions.pick ? new Picking(question, (names) => this.#send(names)) : null;
      this.#dock.say([]);
      this.#closeup.leave();
    }
    this.#phase.textContent = scene.status.phase;
    this.#scores.hidden = !isScored(scene.scores);
    this.#undo.textContent = question?.partial ? "Back" : "Undo";
    this.#undo.hidden = !this.#actions.undo || scene.seat === null || scene.status.over;
    this.#undo.disabled = status.canUndo === false;
    this.#hint.hidden = !this.#actions.hint || !this.#picking;
    const focused =
      document.activeElement instanceof HTMLElement && document.activeElement.dataset.thing;
    layout.draw(scene, status);
    if (focused)
      allThings(this.#main)
        .find((thing) => thing.dataset.thing === focused)
        ?.focus({ preventScroll: true });
    this.#drawResult(kit, scene);
    this.#dock.drawPrompt(kit, scene, status);
    if (isNew && this.#instead && this.#picking?.isOffered(this.#instead))
      this.#picking.click(this.#instead);
    this.#instead = null;
    this.#drawLog();
    if (isNew) bringIntoSight([...this.#main.querySelectorAll(".thing.lit")], this.#dock.element);
    if (scene.status.over && wasOver === false) scrollTo(0, 0);
  }

  /** @param {{from: number, lines: Line[]}} update */
  log({ from, lines }) {
    this.#log.lines = [...this.#log.lines.slice(0, from), ...lines];
    this.#drawLog();
  }

  /** @param {string[]} names */
  showHint(names) {
    const [kit, picking] = [this.#kit, this.#picking];
    if (!kit || !picking) return;
    picking.cancel();
    picking.hinted = names;
    const picks = picking.question.picks.filter((pick) => names.includes(pick.name));
    this.#dock.say([`Hint: ${picks.map((pick) => wording(kit, pick)).join(", ")}`]);
    this.#drawPicking();
    bringIntoSight([...this.#main.querySelectorAll(".thing.hinted")], this.#dock.element);
    if (this.#usesKeys)
      /** @type {HTMLElement | null} */ (this.#main.querySelector(".hinted"))?.focus();
  }

  /**
   * @param {string} _thing
   * @param {string[]} lines
   */
  showWhy(_thing, lines) {
    if (this.#closeup.dialog.open)
      fill(this.#closeup.reasons, ...lines.map((line) => el("p", "", line)));
    else
      this.#dock.say(
        lines.length ? lines : ["That is not among the things that you can choose just now."],
      );
  }

  /** @param {string} text */
  notify(text) {
    this.#isLocked = false;
    this.#instead = null;
    this.#dock.say([text]);
    this.#drawPicking();
  }

  /**
   * Hides the table, until `uncover`.
   * @param {string} text
   * @param {string} buttonText
   * @param {() => void} onLift
   */
  curtain(text, buttonText, onLift) {
    const lift = button("primary", onLift, buttonText);
    this.#closeup.dialog.close();
    this.#closeup.leave();
    this.#main.hidden = true;
    this.#root.dataset.state = "waiting";
    fill(this.#curtain, el("div", "panel", el("h2", "", text), lift)).hidden = false;
    lift.focus();
  }

  uncover() {
    this.#curtain.hidden = true;
    this.#main.hidden = false;
  }

  #listen() {
    const root = this.#root;
    /** @param {HTMLElement} thing */
    const inspect = (thing) => {
      const detail = detailOf(thing);
      if (detail && this.#kit) this.#closeup.inspect(this.#kit, detail);
    };
    const shortcuts = {
      u: () => this.#undo.hidden || this.#undo.click(),
      h: () => this.#hint.hidden || this.#hint.click(),
      s: () => this.#showScores(),
      "?": () => this.#showKeys(),
      Escape: () => this.#letGo(),
    };
    listenToKeys(root, shortcuts, inspect);
    listenToPresses(root, inspect);
    document.addEventListener("keydown", () => (this.#usesKeys = true));
    document.addEventListener("pointerdown", ({ pointerType }) => {
      this.#usesKeys = false;
      this.#usesTouch = pointerType === "touch";
    });
    for (const name of ["pointerover", "focusin"]) {
      root.addEventListener(name, (event) => cover(root, this.#picking, thingAt(event)));
    }
    root.addEventListener("click", (event) => {
      const thing = thingAt(event);
      if (thing) this.#click(thing, inspect);
    });
    root.addEventListener("pointerover", ({ target, pointerType }) => {
      point(root, target);
      const over = target instanceof Element && target.closest("[data-thing], [data-face]");
      if (over instanceof HTMLElement && this.#kit && pointerType === "mouse")
        this.#closeup.hover(this.#kit, over);
      else this.#closeup.leave();
    });
    new ResizeObserver(() => this.#measureDock()).observe(this.#dock.element);
  }

  #measureDock() {
    styled(this.#root, { dock: `${this.#dock.element.offsetHeight}px` });
  }

  /**
   * @param {HTMLElement} element
   * @param {(thing: HTMLElement) => void} inspect
   */
  #click(element, inspect) {
    const things = thingsOf(element);
    const picking = this.#picking;
    if (this.#isLocked) return;
    if (picking?.isOffered(things)) {
      picking.click(things, !this.#usesTouch);
      this.#drawPicking();
    } else if (this.#earlier?.isOffered(things) && !this.#undo.hidden && !this.#undo.disabled) {
      // A change of mind: one piece is put down, and perhaps another taken up.
      if (!element.classList.contains("selected")) this.#instead = things;
      this.#goBack();
    } else {
      const detail = detailOf(element);
      if (detail?.face || detail?.piles?.length) inspect(element);
      if (picking && !element.matches(".heap, .about *")) this.#actions.why?.(things[0]);
    }
  }

  /** @param {string[]} names */
  #send(names) {
    if (this.#isLocked) return;
    this.#isLocked = true;
    this.#actions.pick?.(names);
  }

  #followDock() {
    this.#drawPicking();
    if (this.#picking?.verb)
      bringIntoSight([...this.#main.querySelectorAll(".thing.lit")], this.#dock.element);
  }

  #goBack() {
    if (!this.#isLocked) this.#actions.undo?.();
  }

  #letGo() {
    this.#closeup.leave();
    this.#dock.say([]);
    if (this.#picking?.cancel()) this.#drawPicking();
    else if (this.#picking?.question.partial) this.#undo.click();
  }

  #drawLog() {
    const [kit, scene] = [this.#kit, this.#scene];
    if (!kit || !scene) return;
    const fresh = this.#log.since(scene.seat);
    this.#log.draw(kit, fresh);
    const summary = el("span", "", ...this.#log.summary(kit, fresh));
    if (isStale(this.#dock.recent, summary.textContent))
      fill(this.#dock.recent, summary.textContent && summary);
    const words = fresh.flatMap((line) => [...line.words, ...(line.way ?? [])]);
    this.#touched = new Set(
      words.flatMap((word) => (typeof word === "object" && "thing" in word && word.thing) || []),
    );
    this.#drawPicking();
  }

  #drawPicking() {
    if (!this.#kit || !this.#scene) return;
    const picking = this.#isLocked ? null : this.#picking;
    const onTable = light(this.#main, picking, this.#touched);
    cover(this.#main, picking, null);
    const { choices, prompt } = this.#dock;
    const focused = [...choices.querySelectorAll("button")].findIndex(
      (each) => each === document.activeElement,
    );
    // While a pick is on its way the buttons stay, so that the page does not jump.
    choices.inert = this.#isLocked;
    if (!this.#isLocked) this.#dock.drawChoices(this.#kit, picking, onTable);
    this.#measureDock(); // now, since what is lit may be scrolled to before the next frame
    setTabStops(this.#main);
    if (!this.#main.hidden)
      this.#root.dataset.state = this.#scene.status.over ? "over" : picking ? "asking" : "waiting";
    const isAdrift = document.activeElement === document.body || document.activeElement === prompt;
    if (this.#usesKeys && picking && (isAdrift || picking.narrowed.length || picking.isComplete)) {
      const lit = allThings(this.#main).find((thing) => "pick" in thing.dataset);
      const same = choices.querySelectorAll("button")[focused];
      (
        same ??
        lit ??
        /** @type {HTMLElement | null} */ (choices.querySelector("[data-pick]")) ??
        prompt
      ).focus();
    }
  }

  /**
   * @param {Kit} kit
   * @param {Scene} scene
   */
  #drawResult(kit, { status, scores }) {
    this.#result.hidden = !status.over || !scores;
    if (status.over && scores && isStale(this.#result, [scores, kit.names])) {
      fill(this.#result, el("h2", "", verdict(kit, scores)), scoreSheet(kit, scores));
    }
  }

  #showScores() {
    const [kit, scene] = [this.#kit, this.#scene];
    if (!kit || !scene?.scores || this.#main.hidden) return;
    const note =
      !scene.status.over && el("p", "muted", "As if the game ended now. A ? is a secret to you.");
    this.#closeup.open("Scores", scoreSheet(kit, scene.scores), note);
  }

  #showKeys() {
    const rows = KEYS.map(([keys, use]) => el("tr", "", el("th", "", keys), el("td", "", use)));
    this.#closeup.open("Keys", el("table", "", el("tbody", "", ...rows)));
  }
}

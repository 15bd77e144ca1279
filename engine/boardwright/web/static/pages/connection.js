/** The line to the server. It comes back by itself, and a move that was on its way is made once. */

/**
 * @typedef {object} Links
 * @property {string} host
 * @property {string | null} screen
 * @property {string} watch
 * @property {(string | null)[]} seats
 *
 * @typedef {object} Status
 * @property {number} number Counts this link's moves. One with another number is stale.
 * @property {number[]} seats Those that this link plays.
 * @property {number | null} holder The seat whose view this is.
 * @property {number | null} handover The seat that must be given the screen.
 * @property {string[]} names
 * @property {string[]} roles
 * @property {boolean} thinking
 * @property {boolean} canUndo
 * @property {boolean} over
 * @property {boolean} watched Whether the host is looking at all the secrets.
 * @property {{seat: number, mustVote: boolean} | null} undo
 * @property {{at: number, last: number} | null} review
 * @property {string} stopped
 * @property {{message: string, details: string[]}[]} problems
 * @property {{seesAll: boolean, links: Links} | null} host
 *
 * @typedef {object} Listener
 * @property {(scene: any, status: Status, log: any) => void} table
 * @property {(message: any) => void} message Any but the table's.
 * @property {(isUp: boolean) => void} line
 */

const FIRST_WAIT = 250;
const LONGEST_WAIT = 3000;
/** A phone that has slept may hold a socket that looks open and is not. */
const PATIENCE = 10000;

export class Connection {
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Record<string, unknown>} */
  #scene = {};
  /** @type {Status | null} */
  #status = null;
  /** @type {{type: "move", number: number, picks: string[]} | null} */
  #move = null;
  #isFresh = true;
  #isEnded = false;
  #wait = FIRST_WAIT;
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#open();
  }

  get isSending() {
    return this.#move !== null;
  }

  /** @param {string[]} picks */
  move(picks) {
    if (!this.#status || this.#move) return;
    this.#move = { type: "move", number: this.#status.number, picks };
    this.#sendMove();
  }

  /**
   * Whether it went. Unlike a move, it is not sent again.
   * @param {{type: string, [key: string]: unknown}} message
   */
  send(message) {
    if (this.#isFresh || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify({ number: this.#status?.number, ...message }));
    return true;
  }

  #sendMove() {
    if (this.#move && this.send(this.#move)) this.#after(PATIENCE, () => this.#lost());
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }

  #open() {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = () => this.#lost();
  }

  async #lost() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    clearTimeout(this.#timer);
    if (this.#isEnded) return;
    this.#isFresh = true;
    this.#listener.line(false);
    // A socket does not say why it was refused.
    const asked = { method: "HEAD", signal: AbortSignal.timeout(LONGEST_WAIT) };
    if ((await fetch("./", asked).catch(() => null))?.status === 404) {
      this.#hear({ type: "closed", message: "This table is no longer there." });
      return;
    }
    this.#after(this.#wait, () => this.#open());
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "table") {
      this.#update(message);
      return;
    }
    if (message.type === "refused") this.#settle();
    this.#isEnded ||= message.type === "closed";
    this.#listener.message(message);
  }

  #settle() {
    if (this.#move) clearTimeout(this.#timer);
    this.#move = null;
  }

  /** @param {{keys?: string[], scene?: object, status?: Status, log?: object}} changes */
  #update({ keys, scene, status, log }) {
    if (keys) {
      /** @type {Record<string, unknown>} */
      const all = { ...this.#scene, ...scene };
      this.#scene = Object.fromEntries(keys.map((key) => [key, all[key]]));
    }
    const now = (this.#status = status ?? this.#status);
    if (!now) return;
    if (now.number !== this.#move?.number || now.handover !== null) this.#settle();
    const wasFresh = this.#isFresh;
    if (wasFresh) {
      this.#isFresh = false;
      this.#wait = FIRST_WAIT;
      this.#sendMove();
      this.#listener.line(true);
    }
    this.#listener.table(this.#scene, now, log ?? (wasFresh ? { from: 0, lines: [] } : null));
  }
}

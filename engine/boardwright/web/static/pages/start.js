/** The start page: sets up a table, and lists those there are. */

import { button, byId, fault, make, openDialog } from "./elements.js";
import { ask, inWords, listCounts, listGames, OptionFields, showFaults } from "./forms.js";

/**
 * @typedef {{kind: string, name: string, agent: string}} Seat
 * @typedef {{title: string, begun: number, record: string | null, token: string, path: string,
 *   seats: Seat[]}} Listing
 */

/** @type {Record<string, string>} */
const AGENTS = {
  expert: "strongest",
  learned: "trains first",
  mcts: "searches",
  greedy: "easy",
  random: "easiest",
};
const OTHER = "other agent";

const game = byId("game", HTMLSelectElement);
const players = byId("players", HTMLSelectElement);
const seed = byId("seed", HTMLInputElement);
const start = byId("start", HTMLButtonElement);
const options = new OptionFields(byId("options", HTMLElement));
/** @type {import("./forms.js").Catalogue | null} */
const catalogue = await ask("games");
/** @type {ReturnType<typeof seatRow>[]} */
const rows = [];
let loads = 0;

/** @param {number} index */
function seatRow(index) {
  const given = catalogue?.defaults.agents[index] ?? (index ? "expert" : "human");
  const agents = new Set([...Object.keys(AGENTS), ...(catalogue?.agents ?? []), given]);
  agents.delete("human");
  const offer = (/** @type {string} */ agent) =>
    new Option(agent in AGENTS ? `${inWords(agent)} (${AGENTS[agent]})` : agent, agent);
  const who = make(
    "select",
    {},
    make("optgroup", { label: "A person" }, new Option("At this screen", "screen"), new Option("With a link", "link")),
    make("optgroup", { label: "An agent" }, ...[...agents].map(offer), new Option("Another…", OTHER)),
  );
  who.value = given === "human" ? "screen" : given;
  const name = make("input", { maxLength: 40, autocomplete: "off" });
  const agent = make("input", { placeholder: "mcts:iterations=200", spellcheck: false });
  const other = make("label", { className: "field whole", hidden: true }, "Agent", agent);
  who.onchange = () => (other.hidden = !(agent.required = who.value === OTHER));
  const label = make("span");
  const element = make(
    "div",
    { className: "fields" },
    make("label", { className: "field grow" }, label, who),
    make("label", { className: "field name" }, "Name", name),
    other,
  );
  return {
    element,
    /** @param {string} own The seat's name in the rules. */
    title(own) {
      label.textContent = name.placeholder = own;
      name.ariaLabel = `Name of ${label.textContent}`;
    },
    seat() {
      if (["screen", "link"].includes(who.value)) return { kind: who.value, name: name.value };
      const chosen = who.value === OTHER ? agent.value : who.value;
      return { kind: "agent", name: name.value, agent: chosen };
    },
  };
}

/**
 * @param {number | null} count
 * @param {Record<string, string>} settings
 */
async function loadGame(count, settings) {
  const load = ++loads;
  start.disabled = true;
  showFaults();
  /** @type {import("./forms.js").Game | null} */
  const found = await ask("games", { game: game.value, players: count });
  if (load !== loads) return;
  if (!found) {
    byId("faults", HTMLElement).append(button("Try again", () => loadGame(count, settings)));
    return;
  }
  listCounts(players, found);
  options.show(found.options, settings);
  found.seats.forEach((own, index) => (rows[index] ??= seatRow(index)).title(own));
  const seats = rows.slice(0, found.seats.length).map((row) => row.element);
  byId("seats", HTMLElement).replaceChildren(...seats);
  byId("about", HTMLElement).textContent = found.doc.split("\n\n")[0];
  byId("print", HTMLAnchorElement).href = `games/${encodeURIComponent(game.value)}/print`;
  if (found.warnings.length) showFaults(fault("These rules have warnings.", found.warnings));
  start.disabled = false;
}

/** @param {SubmitEvent} event */
async function startGame(event) {
  event.preventDefault();
  start.disabled = true;
  const seats = rows.slice(0, Number(players.value)).map((row) => row.seat());
  const wanted = { game: game.value, options: options.settings, seed: seed.value, seats };
  const links = await ask("tables", wanted);
  start.disabled = false;
  if (links) location.assign(links.host + (seats.some((s) => s.kind === "link") ? "#links" : ""));
}

/** @param {Listing} table */
function entry(table) {
  const who = table.seats.map(
    ({ kind, name, agent }, index) => name || (kind === "agent" ? inWords(agent) : `Player ${index + 1}`),
  );
  const when = new Date(1000 * table.begun).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const remove = button("Remove", () => askToRemove(table));
  remove.ariaLabel = `Remove ${table.title} of ${when}`;
  const about = make(
    "div",
    {},
    make("a", { href: table.path }, table.title),
    make("span", { className: table.record ? "tag" : "tag live" }, table.record ? "Finished" : "In play"),
    make("p", {}, who.join(", ")),
    make("p", { className: "muted aside" }, [when, table.record].filter(Boolean).join(" · ")),
  );
  return make("li", {}, about, remove);
}

/** @param {Listing} table */
function askToRemove({ title, token }) {
  const dialog = openDialog(
    `Remove ${title}?`,
    make("p", {}, "Its links will stop working. The moves so far are kept, as a record."),
    button("Remove the table", async () => {
      dialog.close();
      await ask(`tables/${token}`, undefined, "DELETE");
      await listTables();
    }, "primary"),
  );
}

async function listTables() {
  /** @type {{tables: Listing[], folder: string} | null} */
  const found = await ask("tables");
  if (!found) return;
  byId("tables", HTMLElement).replaceChildren(...found.tables.map(entry));
  const none = found.tables.length ? "" : "None yet. ";
  byId("kept", HTMLElement).textContent = `${none}Every move is saved in ${found.folder}.`;
}

if (catalogue) {
  const { games, defaults } = catalogue;
  listGames(game, games);
  game.value = defaults.game ?? games[0].name;
  seed.value = defaults.seed;
  byId("more", HTMLDetailsElement).open = Object.keys(defaults.options).length > 0 || seed.value !== "";
  game.onchange = () => loadGame(null, {});
  players.onchange = () => loadGame(Number(players.value), options.settings);
  byId("new", HTMLFormElement).onsubmit = startGame;
  window.onpageshow = (event) => event.persisted && listTables();
  await Promise.all([listTables(), loadGame(defaults.players, defaults.options)]);
}

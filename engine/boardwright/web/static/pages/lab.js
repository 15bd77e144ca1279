/** The lab's page: starts a study, follows it, and shows its report. */

import { button, byId, fault, make } from "./elements.js";
import { ask, listCounts, listGames, OptionFields, showFaults } from "./forms.js";

/**
 * @typedef {{number: number, games: string[], agents: string, isRunning: boolean,
 *   isStopping: boolean, hasReport: boolean, problems: string[],
 *   progress: {what: string, done: number, total: number}}} Study
 */

const MILLISECONDS_BETWEEN_LOOKS = 400;

const game = byId("game", HTMLSelectElement);
const other = byId("other", HTMLSelectElement);
const players = byId("players", HTMLSelectElement);
const start = byId("start", HTMLButtonElement);
const stop = byId("stop", HTMLButtonElement);
const report = byId("report", HTMLIFrameElement);
const options = new OptionFields(byId("options", HTMLElement));
const otherOptions = new OptionFields(byId("other-options", HTMLElement));
const input = (/** @type {string} */ id) => byId(id, HTMLInputElement);
let listed = "";

/**
 * @param {number | null} count
 * @param {Record<string, string>} settings
 */
async function loadGame(count, settings) {
  const name = game.value;
  showFaults();
  const found = await ask("games", { game: name, players: count });
  if (!found || name !== game.value) return;
  listCounts(players, found);
  options.show(found.options, settings);
}

async function loadOther() {
  const name = other.value;
  start.textContent = name ? "Compare" : "Simulate";
  byId("other-more", HTMLElement).hidden = !name;
  const found = name && (await ask("games", { game: name }));
  if (found && name === other.value) otherOptions.show(found.options, {});
}

/** @param {SubmitEvent} event */
async function begin(event) {
  event.preventDefault();
  showFaults();
  start.disabled = true;
  await ask("studies", {
    game: game.value,
    other: other.value,
    players: players.value,
    options: options.settings,
    otherOptions: otherOptions.settings,
    agents: input("agents").value,
    games: input("games").value,
    seed: input("seed").value,
  });
  await follow();
}

/** @param {Study} study */
function show({ number }) {
  report.src = `studies/${number}/report`;
  report.hidden = false;
}

/** @param {Study} study */
function entry(study) {
  const { number, games, agents, progress, problems, hasReport } = study;
  const link = { href: `studies/${number}/report`, download: `report-${number}.html` };
  const about = make(
    "div",
    {},
    make("strong", {}, games.join(" against ")),
    hasReport &&
      make(
        "p",
        { className: "muted aside" },
        `${progress.done.toLocaleString()} games, ${agents} · `,
        make("a", link, "Download"),
      ),
    problems.length > 0 && fault("The study did not finish.", problems),
  );
  const look = () => {
    show(study);
    report.scrollIntoView();
  };
  return make("li", {}, about, hasReport && button("Show", look));
}

/** @param {Study | undefined} study */
function showProgress(study) {
  byId("running", HTMLElement).hidden = !study;
  start.disabled = Boolean(study);
  if (!study) return;
  const { what, done, total } = study.progress;
  const bar = byId("progress", HTMLProgressElement);
  const counted = `${done.toLocaleString()} of ${total.toLocaleString()} ${what}`;
  const isDrawing = study.isStopping || (what === "games" && done === total);
  const words = isDrawing ? "Drawing the report…" : total ? counted : "Getting ready…";
  byId("doing", HTMLElement).textContent = words;
  stop.disabled = isDrawing;
  if (total && !isDrawing) bar.value = done / total;
  else bar.removeAttribute("value");
}

/** Until no study is running. */
async function follow() {
  /** @type {Study[]} */
  const studies = (await ask("studies"))?.studies ?? [];
  const done = studies.filter((study) => !study.isRunning);
  if (JSON.stringify(done) !== listed) {
    listed = JSON.stringify(done);
    const none = make("li", { className: "muted aside" }, "Reports are listed here until the server stops.");
    byId("studies", HTMLElement).replaceChildren(...(done.length ? done.map(entry) : [none]));
    if (done[0]?.hasReport) show(done[0]);
  }
  showProgress(studies.find((study) => study.isRunning));
  if (done.length < studies.length) setTimeout(follow, MILLISECONDS_BETWEEN_LOOKS);
}

/** @type {import("./forms.js").Catalogue | null} */
const catalogue = await ask("games");
if (catalogue) {
  const { games, agents, defaults } = catalogue;
  other.append(new Option("Nothing", ""));
  for (const select of [game, other]) listGames(select, games);
  byId("agent-names", HTMLElement).append(...agents.map((name) => new Option(name)));
  game.value = defaults.game ?? games[0].name;
  input("seed").value = defaults.seed;
  game.onchange = () => loadGame(null, {});
  players.onchange = () => loadGame(Number(players.value), options.settings);
  other.onchange = loadOther;
  stop.onclick = () => ask("studies/stop", {});
  byId("new", HTMLFormElement).onsubmit = begin;
  await loadGame(defaults.players, defaults.options);
  await follow();
}

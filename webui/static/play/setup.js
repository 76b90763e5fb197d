// The form that starts a game: which one, and who plays. All else has a default, and is folded away.
import { startCoaching } from "../coach/coach.js";
import { plannedSetup } from "../coach/guided.js";
import { command } from "../core/commands.js";
import { byId, fill, html, pageData, setText, submitting } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { teachBeforeStart } from "../decks/teaching-dialog.js";
import { GAMES } from "../games/games.js";
import { camera } from "../privacy/switch.js";
import { emblem } from "./board.js";
import { optionsSummary, optionValues, restoreOptions, showOptions } from "./options.js";
import { loadPeople, nameOf, personCalled, saveNewPlayers, showPlayers } from "./players.js";
import { tap } from "./taps.js";

const CATALOGUE = pageData("catalogue");
/** What has been chosen so far. A seat is a person of players.js, so that options follow it through a change of name. */
const form = { rulebook: null, mode: null, seats: [], nameOf };
let isStarting = false;
let markFilled;
/** The coach has a Start of its own, which can be tapped before the form is filled in. */
const filled = new Promise((resolve) => {
  markFilled = resolve;
});

function tile(group, item, chosen, choose, picture) {
  const radio = html("input", { type: "radio", name: group, checked: item === chosen, onchange: () => choose(item) });
  return html(
    "label",
    { class: "tile" },
    radio,
    picture,
    html("strong", {}, item.title),
    html("span", {}, item.summary),
  );
}

function showRulebooks(chosen, modeName) {
  fill(
    byId("books"),
    CATALOGUE.map((each) => tile("book", each, chosen, chooseRulebook, emblem(each.name))),
  );
  chooseRulebook(chosen, modeName);
}

function chooseRulebook(rulebook, modeName) {
  const { modes } = rulebook;
  const mode = modes.find(({ name }) => name === modeName) ?? modes.find(({ usual }) => usual);
  form.rulebook = rulebook;
  fill(
    byId("modes"),
    modes.map((each) => tile("mode", each, mode, chooseMode)),
  );
  setText(byId("seating"), rulebook.seating);
  chooseMode(mode);
}

function chooseMode(mode) {
  form.mode = mode;
  showSeats();
}

function showSeats() {
  showPlayers(form, showSeats);
  showOptions(form);
  showStart();
}

function whatStartDoes() {
  if (!camera.filming) return _("With no camera, you tap what happens.");
  return form.rulebook.seated ? _("Deal the cards first. Then I call each of you.") : _("I will watch the table.");
}

function showStart() {
  const [fewest, most] = form.mode.players;
  const isReady = fewest <= form.seats.length && form.seats.length <= most;
  byId("start").disabled = !isReady;
  setText(byId("next-step"), isReady ? whatStartDoes() : _("Pick {fewest} to {most} players.", { fewest, most }));
  setText(byId("chosen"), optionsSummary(form));
}

/** Goes to the camera, which calls the players to their seats. A guided game has them deal first. */
async function refereeByCamera(isGuided) {
  if (form.rulebook.seated && !isGuided) await command("/api/referee/seats/call", { then_start: true });
  location.assign("/");
}

async function start() {
  if (isStarting) return;
  isStarting = true;
  await filled;
  const { rulebook, mode, seats } = form;
  const isGuided = Boolean(plannedSetup());
  if (!(await teachBeforeStart(rulebook.name))) {
    isStarting = false;
    return;
  }
  await saveNewPlayers(seats);
  const setup = { game: rulebook.name, mode: mode.name, players: seats.map(nameOf), options: optionValues(form) };
  const game = await tap("start", { setup });
  isStarting = false;
  if (!game) return;
  startCoaching(game);
  if (camera.filming) await refereeByCamera(isGuided);
}

/**
 * Shows who can be picked, and fills the form as the `last` game was set up, unless a guided one is planned.
 * A handicap is for that one game.
 */
export async function showSetup(last) {
  await loadPeople();
  markFilled();
  form.seats = [];
  const model = plannedSetup() ?? last;
  if (!model) return showSeats();
  const game = GAMES[model.game].withoutHandicap?.(model) ?? model;
  const rulebook = CATALOGUE.find(({ name }) => name === game.game);
  const mode = rulebook.modes.find(({ name }) => name === game.mode);
  form.seats = game.players.map(personCalled);
  restoreOptions({ rulebook, mode, seats: form.seats }, game);
  showRulebooks(rulebook, game.mode);
}

export function initSetup() {
  const element = byId("setup");
  showRulebooks(CATALOGUE[0]);
  element.addEventListener("submit", submitting(start));
  element.addEventListener("change", showStart);
  element.addEventListener("invalid", () => byId("rules-part").toggleAttribute("open", true), { capture: true });
  addEventListener("privacy", showStart);
}

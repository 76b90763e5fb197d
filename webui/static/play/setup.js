// The form that starts a game. Names may be left blank, so that taps alone are enough.
import { startCoaching } from "../coach/coach.js";
import { plannedSetup } from "../coach/guided.js";
import { button, byId, fill, html, pageData, submitting, times } from "../core/dom.js";
import { _, sentences } from "../core/i18n.js";
import { GAMES } from "../games/games.js";
import { camera } from "../privacy/switch.js";
import { emblem, seatBadge } from "./board.js";
import { optionValues, restoreOptions, showOptions } from "./options.js";
import { tap } from "./taps.js";

const LONGEST_NAME = 30;
const RULEBOOKS = pageData("catalogue");
/** What has been chosen so far. A seat is an object, so that options can follow it through a change of name. */
const form = { rulebook: null, mode: null, seats: [{ name: "" }, { name: "" }], nameOf };
let isTouched = false;

const defaultName = (number) => _("Player {number}", { number });

function nameOf(seat) {
  return seat.name.trim() || defaultName(form.seats.indexOf(seat) + 1);
}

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
    RULEBOOKS.map((each) => tile("book", each, chosen, chooseRulebook, emblem(each.name))),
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
  byId("modes-part").hidden = modes.length === 1;
  chooseMode(mode);
}

function chooseMode(mode) {
  const { seats, rulebook } = form;
  const [fewest, most] = mode.players;
  form.mode = mode;
  while (seats.length < fewest) seats.push({ name: "" });
  while (seats.length > most && !seats.at(-1).name) seats.pop();
  byId("seating").textContent = sentences(_("{fewest} to {most} players.", { fewest, most }), rulebook.seating);
  showSeats();
}

function seatRow(seat, index) {
  const oninput = ({ target }) => {
    seat.name = target.value;
    showOptions(form);
  };
  const remove = () => {
    form.seats.splice(index, 1);
    showSeats();
  };
  const label = defaultName(index + 1);
  return html(
    "li",
    {},
    seatBadge(index),
    html("input", { value: seat.name, placeholder: label, "aria-label": label, maxlength: LONGEST_NAME, oninput }),
    form.seats.length > form.mode.players[0] &&
      button("×", remove, { "aria-label": _("Remove player {number}", { number: index + 1 }) }),
  );
}

function showSeats() {
  fill(byId("players"), form.seats.map(seatRow));
  byId("add-player").hidden = form.seats.length >= form.mode.players[1];
  showOptions(form);
}

async function start() {
  const { rulebook, mode, seats } = form;
  const setup = { game: rulebook.name, mode: mode.name, players: seats.map(nameOf), options: optionValues(form) };
  const game = await tap("start", { setup });
  if (!game) return;
  startCoaching(game);
  if (rulebook.camera && camera.filming) location.assign("/");
}

/** Fills the form as a game was set up, to save typing the names again. A handicap is for that one game. */
export function fillSetup(last) {
  const game = GAMES[last.game].withoutHandicap?.(last) ?? last;
  const rulebook = RULEBOOKS.find(({ name }) => name === game.game);
  const mode = rulebook.modes.find(({ name }) => name === game.mode);
  const blanks = times(10, defaultName);
  form.seats = game.players.map((name) => ({ name: blanks.includes(name) ? "" : name }));
  restoreOptions({ rulebook, mode, seats: form.seats }, game);
  showRulebooks(rulebook, game.mode);
  isTouched = true;
}

/** As `fillSetup`, but not over what someone has begun. */
export const suggestSetup = (game) => isTouched || fillSetup(game);

export function initSetup() {
  showRulebooks(RULEBOOKS[0]);
  if (plannedSetup()) fillSetup(plannedSetup());
  byId("setup").addEventListener("submit", submitting(start));
  byId("setup").addEventListener("focusin", () => {
    isTouched = true;
  });
  byId("add-player").addEventListener("click", () => {
    form.seats.push({ name: "" });
    showSeats();
  });
}

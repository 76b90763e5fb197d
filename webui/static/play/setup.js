// The form that starts a game. Names may be left blank, so that taps alone are enough.
import { button, byId, fill, html } from "../core/dom.js";
import { guide } from "../coach/coach.js";
import { camera } from "../privacy/switch.js";
import { emblem, seatBadge } from "./board.js";
import { tap } from "./taps.js";

const LONGEST_NAME = 30;
let books;
let book;
let mode;
let seats = [{ name: "" }, { name: "" }];
let values = new Map();
let touched = false;
let learning = JSON.parse(sessionStorage.getItem("learning")); // a set-up from the trainer, for a guided game

const nameOf = (seat) => seat.name.trim() || `Player ${seats.indexOf(seat) + 1}`;
const keyOf = (option) => `${book.name} ${option.name}`;

function tile(group, item, chosen, choose, picture) {
  const radio = html("input", { type: "radio", name: group, checked: item === chosen, onchange: () => choose(item) });
  return html("label", { class: "tile" }, radio, picture, html("strong", {}, item.title), html("span", {}, item.summary));
}

function chooseBook(chosen, modeName) {
  book = chosen;
  const first = book.modes.find(({ name }) => name === modeName) ?? book.modes.find(({ usual }) => usual);
  fill(byId("modes"), book.modes.map((each) => tile("mode", each, first, chooseMode)));
  byId("modes-part").hidden = book.modes.length === 1;
  chooseMode(first);
}

function chooseMode(chosen) {
  mode = chosen;
  const [fewest, most] = mode.players;
  while (seats.length < fewest) seats.push({ name: "" });
  while (seats.length > most && !seats.at(-1).name) seats.pop();
  byId("seating").textContent = `${fewest} to ${most} players. ${book.seating}`;
  showSeats();
}

function showSeats() {
  const row = (seat, index) => {
    const oninput = ({ target }) => {
      seat.name = target.value;
      showOptions();
    };
    const remove = () => {
      seats.splice(index, 1);
      showSeats();
    };
    const label = `Player ${index + 1}`;
    return html(
      "li",
      {},
      seatBadge(index),
      html("input", { value: seat.name, placeholder: label, "aria-label": label, maxlength: LONGEST_NAME, oninput }),
      seats.length > mode.players[0] && button("×", remove, { "aria-label": `Remove player ${index + 1}` }),
    );
  };
  fill(byId("players"), seats.map(row));
  byId("add-player").hidden = seats.length >= mode.players[1];
  showOptions();
}

function countField(option) {
  const oninput = ({ target }) => values.set(keyOf(option), target.valueAsNumber);
  const value = values.get(keyOf(option)) ?? option.default;
  const input = html("input", { type: "number", required: true, min: option.least, max: option.most, value, oninput });
  return html("label", { class: "row" }, html("strong", {}, option.label), input, html("span", { class: "soft" }, option.advice));
}

function pickField(option) {
  const onchange = ({ target }) => values.set(keyOf(option), target.selectedIndex);
  const choice = (label, index) => html("option", { selected: index === (values.get(keyOf(option)) ?? option.default) && "" }, label);
  return html("label", { class: "row" }, html("strong", {}, option.label), html("select", { onchange }, option.choices.map(choice)));
}

function playersField(option) {
  const picked = values.get(keyOf(option)) ?? new Set();
  values.set(keyOf(option), picked);
  const box = (seat) => {
    const onchange = ({ target }) => picked[target.checked ? "add" : "delete"](seat);
    return html("label", { class: "tile" }, html("input", { type: "checkbox", checked: picked.has(seat), onchange }), nameOf(seat));
  };
  const legend = html("legend", {}, option.label);
  return html("fieldset", {}, legend, html("p", { class: "soft" }, option.advice), html("div", { class: "row" }, seats.map(box)));
}

/** The options that give one player a number of their own. */
function headStarts(options) {
  const menu = (option, seat) => {
    const given = values.get(keyOf(option)) ?? new Map();
    values.set(keyOf(option), given);
    const onchange = ({ target }) => given.set(seat, option.choices[target.selectedIndex][0]);
    const choice = ([number, words]) => html("option", { selected: number === (given.get(seat) ?? null) && "" }, words);
    return html("select", { "aria-label": `${option.label}: ${nameOf(seat)}`, onchange }, option.choices.map(choice));
  };
  const rows = seats.map((seat, index) => html("div", { class: "row" }, seatBadge(index), html("bdi", {}, nameOf(seat)), options.map((option) => menu(option, seat))));
  const given = options.some((option) => [...values.get(keyOf(option)).values()].some((number) => number !== null));
  const open = (given || byId("options").querySelector("details")?.open) && "";
  const forbidden = book.modes.some(({ name }) => name === "forbidden") && html("p", { class: "soft" }, "To slow the strongest player down instead, choose Forbidden designs above.");
  return html("details", { open: open ?? false }, html("summary", {}, "Give someone a head start"), html("div", { class: "stack" }, rows, forbidden));
}

function showOptions() {
  const own = mode.options.filter(({ kind }) => kind === "each");
  const fields = mode.options.map((option) => ({ count: countField, pick: pickField, players: playersField })[option.kind]?.(option));
  fill(byId("options"), fields, own.length > 0 && headStarts(own));
}

async function start(event) {
  event.preventDefault();
  const numbers = (given) => Object.fromEntries(seats.filter((seat) => (given.get(seat) ?? null) !== null).map((seat) => [nameOf(seat), given.get(seat)]));
  const setting = (value) => (value instanceof Set ? seats.filter((seat) => value.has(seat)).map(nameOf) : value instanceof Map ? numbers(value) : value);
  const options = Object.fromEntries(mode.options.map((option) => [option.name, setting(values.get(keyOf(option)))]));
  const started = await tap("start", { setup: { game: book.name, mode: mode.name, players: seats.map(nameOf), options } });
  if (started && learning) guide(started);
  if (started) learning = null;
  if (started && book.camera && camera.filming) location.assign("/");
}

function showBooks(chosen, modeName) {
  fill(byId("books"), books.map((each) => tile("book", each, chosen, chooseBook, emblem(each.name))));
  chooseBook(chosen, modeName);
}

/** As a game was set up, to save typing the names again. With `gently`, not over what someone has begun. */
export function fillSetup(game, { gently = false } = {}) {
  if (gently && touched) return;
  seats = game.players.map((name) => ({ name: /^Player \d$/.test(name) ? "" : name }));
  const picks = (names) => new Set(seats.filter((_, index) => names.includes(game.players[index])));
  const chosen = books.find(({ name }) => name === game.game);
  const { options } = chosen.modes.find(({ name }) => name === game.mode);
  const asked = options.filter(({ kind }) => kind !== "words"); // those come from the deck
  const each = (given) => new Map(Object.entries(given).map(([name, number]) => [seats[game.players.indexOf(name)], number]));
  const value = ({ name, kind }) => (kind === "players" ? picks(game.options[name] ?? []) : kind === "each" ? each(game.options[name] ?? {}) : game.options[name]);
  values = new Map(asked.map((option) => [`${game.game} ${option.name}`, value(option)]));
  showBooks(chosen, game.mode);
  touched = true;
}

export function offerSetup(catalogue) {
  books = catalogue;
  showBooks(books[0]);
  sessionStorage.removeItem("learning");
  if (learning) fillSetup(learning);
  byId("setup").addEventListener("submit", start);
  byId("setup").addEventListener("focusin", () => {
    touched = true;
  });
  byId("add-player").addEventListener("click", () => {
    seats.push({ name: "" });
    showSeats();
  });
}

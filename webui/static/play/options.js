// A mode's options in the form that starts a game. Each function takes that `form`.
import { byId, fill, html, isolated } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { GAMES } from "../games/games.js";

/** By game and option: a number, a set of seats for the kind "players", or a map from seat to number for "each". */
const values = new Map();

const keyOf = ({ rulebook }, option) => `${rulebook.name} ${option.name}`;

/** Returns the option's set or map, which begins as `empty`. */
function collectionOf(form, option, empty) {
  const key = keyOf(form, option);
  if (!values.has(key)) values.set(key, empty);
  return values.get(key);
}

function countField(form, option) {
  const oninput = ({ target }) => values.set(keyOf(form, option), target.valueAsNumber);
  const value = values.get(keyOf(form, option)) ?? option.default;
  const input = html("input", { type: "number", required: true, min: option.least, max: option.most, value, oninput });
  return html(
    "label",
    { class: "row" },
    html("strong", {}, option.label),
    input,
    html("span", { class: "soft" }, option.advice),
  );
}

function pickField(form, option) {
  const onchange = ({ target }) => values.set(keyOf(form, option), target.selectedIndex);
  const picked = values.get(keyOf(form, option)) ?? option.default;
  const choices = option.choices.map((label, index) => html("option", { selected: index === picked }, label));
  return html("label", { class: "row" }, html("strong", {}, option.label), html("select", { onchange }, choices));
}

function playersField(form, option) {
  const picked = collectionOf(form, option, new Set());
  const box = (seat) => {
    const onchange = ({ target }) => (target.checked ? picked.add(seat) : picked.delete(seat));
    return html(
      "label",
      { class: "tile" },
      html("input", { type: "checkbox", checked: picked.has(seat), onchange }),
      form.nameOf(seat),
    );
  };
  return html(
    "fieldset",
    {},
    html("legend", {}, option.label),
    html("p", { class: "soft" }, option.advice),
    html("div", { class: "row" }, form.seats.map(box)),
  );
}

function headStartMenu(form, option, seat) {
  const numbers = collectionOf(form, option, new Map());
  const onchange = ({ target }) => {
    const [number] = option.choices[target.selectedIndex];
    if (number === null) numbers.delete(seat);
    else numbers.set(seat, number);
  };
  const choice = ([number, words]) => html("option", { selected: number === (numbers.get(seat) ?? null) }, words);
  const label = _("{option}: {name}", { option: option.label, name: form.nameOf(seat) });
  return html("select", { "aria-label": label, onchange }, option.choices.map(choice));
}

/** Returns the fields of the options that give one player a number of their own. */
function headStarts(form, options) {
  const rows = form.seats.map((seat) => {
    const menus = options.map((option) => headStartMenu(form, option, seat));
    return html("div", { class: "row" }, isolated(form.nameOf(seat)), menus);
  });
  const open =
    options.some((option) => values.get(keyOf(form, option))?.size) || byId("options").querySelector("details")?.open;
  const advice = GAMES[form.rulebook.name].headStartAdvice;
  return html(
    "details",
    { open },
    html("summary", {}, _("Give someone a head start")),
    html("div", { class: "stack" }, rows, advice && html("p", { class: "soft" }, advice)),
  );
}

export function showOptions(form) {
  const { options } = form.mode;
  const fieldFor = { count: countField, pick: pickField, players: playersField };
  const fields = options.map((option) => fieldFor[option.kind]?.(form, option));
  const perPlayer = options.filter(({ kind }) => kind === "each");
  fill(byId("options"), fields, perPlayer.length > 0 && headStarts(form, perPlayer));
}

/** Returns the mode and its numbers in a few words, since they are folded away. */
export function optionsSummary(form) {
  const counts = form.mode.options.filter(({ kind }) => kind === "count");
  const words = (option) =>
    _("{option}: {count}", { option: option.label, count: values.get(keyOf(form, option)) || option.default });
  return [form.mode.title, ...counts.map(words)].join(" · ");
}

/** Returns the options as the server takes them. */
export function optionValues(form) {
  const jsonOf = (option) => {
    const value = values.get(keyOf(form, option));
    const seats = () => form.seats.filter((seat) => value.has(seat));
    if (option.kind === "players") return seats().map(form.nameOf);
    if (option.kind === "each") return Object.fromEntries(seats().map((seat) => [form.nameOf(seat), value.get(seat)]));
    return value;
  };
  return Object.fromEntries(form.mode.options.map((option) => [option.name, jsonOf(option)]));
}

/** Takes a game's options for the form's own, except the kind "words", which come from the deck. */
export function restoreOptions(form, game) {
  const seatOf = (name) => form.seats[game.players.indexOf(name)];
  const restored = ({ name, kind }) => {
    const stored = game.options[name];
    if (kind === "players") return new Set(stored?.map(seatOf));
    if (kind === "each")
      return new Map(Object.entries(stored ?? {}).map(([player, number]) => [seatOf(player), number]));
    return stored;
  };
  values.clear();
  for (const option of form.mode.options)
    if (option.kind !== "words") values.set(keyOf(form, option), restored(option));
}

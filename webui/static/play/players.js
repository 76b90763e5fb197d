// Picking the players by their pictures, and putting them in order.
// A person has a `name`, and a `picture` unless they are a guest. One who `isNew` gets a profile when the game starts.
import { command } from "../core/commands.js";
import { button, byId, html, isolated, pageData, setText } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { renderer } from "../core/redraw.js";
import { request } from "../core/requests.js";
import { avatar, pictureName } from "../train/avatar.js";
import { loadProfiles } from "./roster.js";

const LONGEST_NAME = 30;
const MOST_GUESTS = 8; // of the names in past games that have no profile
const LEAST_NEW = 2; // with fewer pictures free, all are offered again
const renderPeople = renderer(byId("people"));
const renderOrder = renderer(byId("order"));
let people = [];
let loadCount = 0;

export const nameOf = ({ name, picture }) => name.trim() || pictureName(picture);

const isSpelledAlike = (one, other) => one.localeCompare(other, "en", { sensitivity: "base" }) === 0;

const faceOf = (person) =>
  person.picture ? avatar(person) : html("b", { class: "avatar", "aria-hidden": true }, [...person.name][0]);

/** Returns whoever goes by that name, who is added as a guest if nobody does. */
export function personCalled(name) {
  const known = people.find((each) => nameOf(each) === name);
  if (known) return known;
  const guest = { name };
  const firstNew = people.findIndex(({ isNew }) => isNew);
  people.splice(firstNew, 0, guest);
  return guest;
}

/** Reads who can be picked: those with a profile, the names in past games, and a newcomer for each free picture. */
export async function loadPeople() {
  const [profiles, { players = [] }] = await Promise.all([loadProfiles(), request("/api/wins")]);
  const free = pageData("pictures").filter((picture) => !profiles.some((each) => each.picture === picture));
  const pictures = free.length < LEAST_NEW ? pageData("pictures") : free;
  people = [...profiles, ...pictures.map((picture) => ({ name: "", picture, ground: 0, isNew: true }))];
  for (const { player } of players.slice(0, MOST_GUESTS)) personCalled(player);
  loadCount++;
}

/** Gives each new player a profile. If that is refused, they play as a guest. */
export async function saveNewPlayers(seats) {
  for (const person of seats.filter(({ isNew }) => isNew)) {
    const profile = await command("/api/children", { picture: person.picture, name: nameOf(person) });
    if (profile.id) Object.assign(person, profile, { isNew: false });
  }
}

function pictureButton(person, form, onChange) {
  const { seats, mode } = form;
  const place = seats.indexOf(person);
  const toggle = () => {
    form.seats = place < 0 ? [...seats, person] : seats.filter((each) => each !== person);
    onChange();
  };
  const name = person.isNew ? pictureName(person.picture) : person.name;
  return button([faceOf(person), isolated(name)], toggle, {
    class: `person ${person.isNew ? "new" : ""} ${place < 0 ? "" : `seat-${place}`}`,
    "aria-pressed": String(place >= 0),
    disabled: place < 0 && seats.length >= mode.players[1],
  });
}

/** A name that is spelled like a known one is offered as that person, so that nobody is here twice. */
function nameField(person, form, onChange) {
  const namesake = () =>
    people.find((each) => !each.isNew && !form.seats.includes(each) && isSpelledAlike(each.name, nameOf(person)));
  const swap = () => {
    form.seats = form.seats.map((each) => (each === person ? namesake() : each));
    person.name = "";
    onChange();
  };
  const offer = button("", swap, { class: "namesake", hidden: true });
  const oninput = ({ target }) => {
    person.name = target.value;
    offer.hidden = !namesake();
    if (namesake()) setText(offer, _("I am {name}", { name: namesake().name }));
    onChange();
  };
  const label = _("{picture}'s own name", { picture: pictureName(person.picture) });
  const attributes = { value: person.name, maxlength: LONGEST_NAME, autocomplete: "off", oninput };
  return [html("input", { ...attributes, placeholder: _("Name?"), "aria-label": label }), offer];
}

function placeInOrder(person, place, form, onChange) {
  const moveUp = () => {
    form.seats.splice(place - 1, 2, person, form.seats[place - 1]);
    onChange();
  };
  const label = _("Move {name} earlier", { name: nameOf(person) });
  return html(
    "li",
    { class: `seat-${place}` },
    place === 0 ? html("span", { class: "flag" }, _("Starts")) : button(sign("back"), moveUp, { "aria-label": label }),
    faceOf(person),
    person.isNew ? nameField(person, form, onChange) : isolated(person.name),
  );
}

/** Shows the form's `seats`, which a tap changes before it calls `onChange`. Typing a name redraws nothing. */
export function showPlayers(form, onChange) {
  const key = [loadCount, people.length, form.mode.players, form.seats.map((each) => people.indexOf(each))];
  renderPeople(key, () => people.map((person) => pictureButton(person, form, onChange)));
  renderOrder(key, () => form.seats.map((person, place) => placeInOrder(person, place, form, onChange)));
}

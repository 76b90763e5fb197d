// The games and their drills, each with a sign, and said aloud when pointed at.
import { say } from "../announce/voice.js";
import { button, html, sign } from "../core/dom.js";
import { emblem } from "../play/board.js";
import { ask, post, refuse } from "../core/requests.js";
import { avatar } from "./avatar.js";
import { stars } from "./children.js";
import { signFor } from "./cues.js";

const CATALOGUE = JSON.parse(document.querySelector("main").dataset.catalogue);
const PLACES = [
  ["screen", "phone", "On the screen"],
  ["table", "table", "With my cards"],
];
let place = "screen";

/** On the Play page, where a grown-up can name the players and say which box it is. */
async function learn({ name, first_mode }, child) {
  const { game, error } = await ask("/api/game");
  if (game && !game.outcome) return refuse("A game is on the table. Finish it or put it away on the Play page first.");
  if (error || (game && (await post("/api/game/resume", { id: null })).error)) return;
  sessionStorage.setItem("learning", JSON.stringify({ game: name, mode: first_mode, players: [child.name, "Grown-up"], options: {} }));
  location.assign("/play");
}

function tile(title, picture, onclick) {
  const tell = () => say(title);
  return button([picture, html("span", {}, title)], onclick, { class: "drill", onmouseenter: tell, onfocus: tell });
}

function game(book, index, child) {
  const drill = ({ name, title, sign: cue }) => tile(title, signFor(cue), () => location.assign(`#${child.id}/${name}/${place}`));
  return html(
    "section",
    { class: `stack seat-${index}`, "aria-label": book.title },
    html("h3", {}, emblem(book.name), book.title),
    html("div", { class: "drills" }, book.drills.map(drill), tile("Learn to play", html("span", { class: "cue" }, sign("rules")), () => learn(book, child))),
  );
}

export function menu(child) {
  say(`Hello, ${child.name}! Pick a game.`);
  const places = PLACES.map(([name, drawing, label]) => {
    const choose = ({ currentTarget }) => {
      place = name;
      for (const each of places) each.setAttribute("aria-pressed", each === currentTarget);
      say(label);
    };
    return button([sign(drawing), label], choose, { "aria-pressed": String(name === place) });
  });
  const me = html("a", { class: "button me", href: "#", "aria-label": `${child.name}. Not you?` }, avatar(child));
  return [html("div", { id: "hello" }, me, html("h2", {}, html("bdi", {}, child.name), stars(child.stars)), html("div", { class: "answers" }, places)), CATALOGUE.map((book, index) => game(book, index, child))];
}

// Where a child lands: one big button that plays what suits them next, and their garden.
import { command } from "../core/commands.js";
import { button, html, link, pageData } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { GAMES } from "../games/games.js";
import { emblem } from "../play/board.js";
import { avatar } from "./avatar.js";
import { progressLink, starCount } from "./children.js";
import { cueSign } from "./cues.js";
import { garden } from "./garden.js";
import { speak, spokenHeading } from "./speech.js";

export const CATALOGUE = pageData("catalogue");

export const rulebookWith = (drill) => CATALOGUE.find(({ drills }) => drills.some(({ name }) => name === drill));

export const drillNamed = (drill) => rulebookWith(drill)?.drills.find(({ name }) => name === drill);

/** Returns the child's picture and stars, which lead to choosing another child, beside the words. */
function greeting(child, words) {
  const me = html("a", { class: "button me", href: "#who", title: _("Not you?") }, avatar(child), starCount(child.stars));
  return html("div", { class: "hello" }, me, spokenHeading(words));
}

export function home(child, drillName) {
  const { name, title } = rulebookWith(drillName);
  const drill = drillNamed(drillName);
  const play = html(
    "a",
    { id: "play-next", class: "button primary", href: `#${child.id}/${drill.name}/screen` },
    html("span", { class: "go" }, sign("play")),
    html("strong", {}, _("Play")),
    html("span", { class: "what" }, cueSign(GAMES[name].cuePicture(drill.sign)), drill.title, html("small", {}, title)),
  );
  return html(
    "div",
    { id: "home" },
    greeting(child, _("Hello, {name}! Tap the big button to play.", child)),
    play,
    garden(child.stars),
    html("div", { class: "row" }, link([sign("decks"), _("More games")], `#${child.id}/games`), progressLink()),
  );
}

/** Asks, where nothing shows it yet. A family that ticks no box is offered every game, since a screen needs none. */
export function ownedGamesChoice(child, onChosen) {
  const box = ({ name, title }) =>
    html(
      "label",
      { class: "tile" },
      html("input", { type: "checkbox", name, onchange: () => speak(title) }),
      emblem(name),
      title,
    );
  const boxes = html("div", { class: "boxes" }, CATALOGUE.map(box));
  const choose = async () => {
    const ticked = [...boxes.querySelectorAll(":checked")];
    const owned = Object.fromEntries((ticked.length ? ticked : CATALOGUE).map(({ name }) => [name, true]));
    if (!(await command("/api/trainer/games", { owned })).error) onChosen();
  };
  return html(
    "div",
    { id: "owned", class: "stack" },
    greeting(child, _("Which games do you have at home? Tap them, and then the big button.")),
    boxes,
    button(sign("play"), choose, { class: "primary big", "aria-label": _("Next") }),
  );
}

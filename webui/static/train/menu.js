// The games and their drills, each with a sign, and said aloud when pointed at.
import { say } from "../announce/voice.js";
import { showRefusal } from "../core/alerts.js";
import { command } from "../core/commands.js";
import { button, buttonRow, html, isolated, markPressed, pageData } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { load } from "../core/requests.js";
import { GAMES } from "../games/games.js";
import { emblem } from "../play/board.js";
import { avatar } from "./avatar.js";
import { starCount } from "./children.js";
import { cueSign } from "./cues.js";

const PLACES = [
  { name: "screen", drawing: "phone", label: _("On the screen") },
  { name: "table", drawing: "table", label: _("With my cards") },
];
let place = "screen";

/** Goes to the Play page, where a grown-up can name the players and say which box it is. */
async function startGuidedGame({ name, first_mode }, child) {
  const { game, error } = await load("/api/game");
  if (game && !game.outcome)
    return showRefusal(_("A game is on the table. Finish it or put it away on the Play page first."));
  if (error || (game && (await command("/api/game/resume", { id: null })).error)) return;
  const setup = { game: name, mode: first_mode, players: [child.name, _("Grown-up")], options: {} };
  sessionStorage.setItem("learning", JSON.stringify(setup));
  location.assign("/play");
}

function tile(title, picture, onclick) {
  const sayTitle = () => say(title);
  return button([cueSign(picture), html("span", {}, title)], onclick, {
    class: "drill",
    onmouseenter: sayTitle,
    onfocus: sayTitle,
  });
}

function gameSection(rulebook, index, child) {
  const { cuePicture } = GAMES[rulebook.name];
  const drillTile = (drill) =>
    tile(drill.title, cuePicture(drill.sign), () => location.assign(`#${child.id}/${drill.name}/${place}`));
  const learn = tile(_("Learn to play"), sign("rules"), () => startGuidedGame(rulebook, child));
  return html(
    "section",
    { class: `stack seat-${index}`, "aria-label": rulebook.title },
    html("h3", {}, emblem(rulebook.name), rulebook.title),
    html("div", { class: "drills" }, rulebook.drills.map(drillTile), learn),
  );
}

function placeButtons() {
  const buttons = PLACES.map(({ name, drawing, label }) => {
    const choose = ({ currentTarget }) => {
      place = name;
      markPressed(buttons, currentTarget);
      say(label);
    };
    return button([sign(drawing), label], choose, { "aria-pressed": String(name === place) });
  });
  return buttonRow(buttons);
}

export function drillMenu(child) {
  const { name, stars } = child;
  say(_("Hello, {name}! Pick a game.", { name }));
  const me = html("a", { class: "button me", href: "#", "aria-label": _("{name}. Not you?", { name }) }, avatar(child));
  return [
    html("div", { id: "hello" }, me, html("h2", {}, isolated(name), starCount(stars)), placeButtons()),
    pageData("catalogue").map((rulebook, index) => gameSection(rulebook, index, child)),
  ];
}

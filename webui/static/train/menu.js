// The games and their drills, each with a sign, and said aloud when pointed at.
import { planSetup } from "../coach/guided.js";
import { button, buttonRow, html, isHost, isolated, markPressed, pageData } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { GAMES } from "../games/games.js";
import { emblem } from "../play/board.js";
import { avatar } from "./avatar.js";
import { starCount } from "./children.js";
import { cueSign } from "./cues.js";
import { freeTable } from "./free-table.js";
import { choosePhoto } from "./photo.js";
import { speak } from "./speech.js";

const ON_SCREEN = { place: "screen", drawing: "phone", label: _("On the screen") };
const WITH_CARDS = { place: "table", drawing: "table", label: _("With my cards") };
const WITH_PHOTO = { place: "table", drawing: "photo", label: _("With a photo") };
const CHOICES = isHost ? [ON_SCREEN, WITH_CARDS, WITH_PHOTO] : [ON_SCREEN, WITH_CARDS];
let chosen = ON_SCREEN;

/** Goes to the Play page, where the coach asks a grown-up to name the players and say which box it is. */
async function startGuidedGame({ name, first_mode }, child) {
  if (!(await freeTable())) return;
  planSetup({ game: name, mode: first_mode, players: [child.name, _("Grown-up")], options: {} });
  location.assign("/play");
}

async function startDrill({ name }, child) {
  const { place } = chosen;
  if (place === "screen" || (await freeTable())) location.assign(`#${child.id}/${name}/${place}`);
}

function tile(title, picture, onclick) {
  const sayTitle = () => speak(title);
  return button([cueSign(picture), html("span", {}, title)], onclick, {
    class: "drill",
    onmouseenter: sayTitle,
    onfocus: sayTitle,
  });
}

function gameSection(rulebook, index, child) {
  const { cuePicture } = GAMES[rulebook.name];
  const drillTile = (drill) => tile(drill.title, cuePicture(drill.sign), () => startDrill(drill, child));
  const learn = tile(_("Learn to play"), sign("rules"), () => startGuidedGame(rulebook, child));
  return html(
    "section",
    { class: `stack seat-${index}`, "aria-label": rulebook.title },
    html("h3", {}, emblem(rulebook.name), rulebook.title),
    html("div", { class: "drills" }, rulebook.drills.map(drillTile), learn),
  );
}

function placeButtons() {
  const buttons = CHOICES.map((choice, index) => {
    const choose = () => {
      chosen = choice;
      markPressed(buttons, buttons[index]);
      speak(choice.label);
    };
    const onclick = choice === WITH_PHOTO ? () => choosePhoto(choose) : choose;
    return button([sign(choice.drawing), choice.label], onclick, { "aria-pressed": String(choice === chosen) });
  });
  return buttonRow(buttons);
}

export function drillMenu(child) {
  const { name, stars } = child;
  speak(_("Hello, {name}! Pick a game.", { name }));
  const me = html("a", { class: "button me", href: "#", "aria-label": _("{name}. Not you?", { name }) }, avatar(child));
  return [
    html("div", { id: "hello" }, me, html("h2", {}, isolated(name), starCount(stars)), placeButtons()),
    pageData("catalogue").map((rulebook, index) => gameSection(rulebook, index, child)),
  ];
}

// The family's games and their drills, each with a sign, and said aloud when pointed at.
import { planSetup } from "../coach/guided.js";
import { button, buttonRow, html, isHost, markPressed } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { GAMES } from "../games/games.js";
import { emblem } from "../play/board.js";
import { avatar } from "./avatar.js";
import { cueSign } from "./cues.js";
import { freeTable } from "./free-table.js";
import { CATALOGUE, rulebookWith } from "./home.js";
import { choosePhoto } from "./photo.js";
import { speak, spokenHeading } from "./speech.js";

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

function gameSection(rulebook, child) {
  const { cuePicture } = GAMES[rulebook.name];
  const drillTile = (drill) => tile(drill.title, cuePicture(drill.sign), () => startDrill(drill, child));
  const learn = tile(_("Learn to play"), sign("rules"), () => startGuidedGame(rulebook, child));
  return html(
    "section",
    { class: `drills seat-${CATALOGUE.indexOf(rulebook)}`, "aria-label": rulebook.title },
    rulebook.drills.map(drillTile),
    learn,
  );
}

/** Returns a button for each game, and the drills of one game at a time. */
function gameTabs(rulebooks, first, child) {
  const sections = rulebooks.map((rulebook) => gameSection(rulebook, child));
  const open = (rulebook) => {
    for (const [index, each] of rulebooks.entries()) {
      sections[index].hidden = each !== rulebook;
      tabs[index].setAttribute("aria-expanded", each === rulebook);
    }
  };
  const tabs = rulebooks.map((rulebook) =>
    button([emblem(rulebook.name), rulebook.title], () => {
      open(rulebook);
      speak(rulebook.title);
    }),
  );
  open(first);
  return [tabs.length > 1 && html("div", { id: "games" }, tabs), sections];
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

export function drillMenu(child, { games, drill }) {
  const owned = CATALOGUE.filter(({ name }) => games.includes(name));
  const back = html("a", { class: "button back", href: `#${child.id}`, "aria-label": _("Back") }, sign("back"));
  return [
    html("div", { class: "hello" }, back, avatar(child), spokenHeading(_("Pick a game."))),
    gameTabs(owned, rulebookWith(drill), child),
    placeButtons(),
  ];
}

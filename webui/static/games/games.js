// Loads each game of the catalogue from the folder of its name. A folder has three parts, each a script and a style
// sheet. The scripts export these, of which those in [brackets] may be left out:
//   game.js      emblem, dealing, scoreWords, panel, seat, voices, [remote, headStartAdvice, rematches,
//                withoutHandicap, words, labels, reminder, startButton, ownView]
//   table.js     tableControls, [tableKey, tablePrompt, adjustments, seatingHelp, seatPlaces, holdings, showLayer]
//   training.js  cuePicture, lesson, [cueWords, aid, colourPicture]
// game.js serves every page, table.js the Table page and the big screen, and training.js the trainer.
// A game with no drills has no training part.
import { showRefusal } from "../core/alerts.js";
import { html } from "../core/dom.js";
import { LOST_MESSAGE, request } from "../core/requests.js";
import { sleep } from "../core/time.js";

const RETRY_MS = 2000;

/** By each game's name, all that its loaded scripts export. */
export const GAMES = {};

const loadSheet = (href) =>
  new Promise((onload, onerror) => document.head.append(html("link", { rel: "stylesheet", href, onload, onerror })));

async function loadGame(name, scripts, sheets) {
  const url = (file) => new URL(`${name}/${file}`, import.meta.url).href;
  const [modules] = await Promise.all([
    Promise.all(scripts.map((part) => import(url(`${part}.js`)))),
    ...sheets.map((part) => loadSheet(url(`${part}.css`))),
  ]);
  GAMES[name] = Object.assign({}, ...modules);
}

/** A browser remembers that a script failed to load, so only a fresh page can try again. */
async function reloadWhenServerAnswers() {
  let answer;
  do {
    showRefusal(LOST_MESSAGE);
    await sleep(RETRY_MS);
    answer = await request("/api/catalogue", { timeoutMs: 3 * RETRY_MS });
  } while (answer.error && !answer.status);
  location.reload();
}

/** Loads those parts of every game, or `only` of some, and then calls `start`. */
export async function withGames({ scripts, sheets = scripts, only }, start) {
  try {
    const games = only ?? (await request("/api/catalogue")).games;
    await Promise.all(games.map(({ name }) => loadGame(name, scripts, sheets)));
  } catch (error) {
    console.error(error);
    return reloadWhenServerAnswers();
  }
  start();
}

/** Lets each game draw over the picture. Only the one that the camera follows is given the `referee`. */
export function showLayers(state) {
  for (const [name, { showLayer }] of Object.entries(GAMES)) {
    showLayer?.({ ...state, referee: state.referee?.game?.game === name ? state.referee : null });
  }
}

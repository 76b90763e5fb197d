// The replay's window, and the space bar that opens it.
import { answers, button, fill, html } from "../core/dom.js";
import { ask, post } from "../core/requests.js";
import { player } from "./player.js";

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const OWN_MS = 3000;
let askedHere = -OWN_MS;
let [dialog, playing, asked, closing] = [null, null, null, null];

const replayLabel = ({ taken, verdict, headline }) => `${TIME.format(new Date(taken))} · ${verdict ? headline : "Hands moved"}`;

export const replayRows = (replays) =>
  html("ol", { class: "moves" }, replays.map((each) => html("li", {}, html("span", {}, replayLabel(each)), button("Replay", () => openReplay(each.id)))));

export function choiceButtons({ id, choices }, then = () => {}) {
  const choose = async (choice) => then(await post("/api/referee/answer", { id, choice }));
  return answers(choices.map((label, choice) => button(label, () => choose(choice))));
}

function others(sheet, replays) {
  const listed = replays.some(({ id }) => id === sheet.id) ? replays : [sheet, ...replays];
  const options = listed.map((each) => html("option", { value: each.id, selected: each.id === sheet.id && "" }, replayLabel(each)));
  return html("select", { "aria-label": "Other replays", onchange: ({ target }) => openReplay(target.value) }, options);
}

function content(sheet, replays) {
  const faces = html("img", { src: sheet.has_faces && `/api/replays/${sheet.id}/faces.png`, alt: "The two faces" });
  const decide = sheet.case?.choices.length > 0 && [
    html("h3", {}, sheet.case.waiting || !sheet.verdict ? "You decide" : "Not right? Overrule it"),
    choiceButtons(sheet.case, () => dialog?.close()),
  ];
  const words = html("div", {}, html("h2", {}, sheet.headline), html("p", {}, sheet.reason));
  return [
    html("div", { class: "title" }, words, button("Close", () => dialog.close())),
    html("div", { class: "film" }, playing.view, playing.controls, playing.lanes),
    html(
      "div",
      { class: "evidence" },
      html("div", { class: "zooms" }, playing.cards),
      decide,
      sheet.has_faces && html("figure", { class: "faces" }, faces, html("figcaption", {}, "The two faces. Any difference is ringed.")),
      answers(others(sheet, replays), sheet.savable && html("a", { class: "button", href: `/api/replays/${sheet.id}/clip.webm`, download: "" }, "Save clip")),
    ),
  ];
}

export async function openReplay(id) {
  const [sheet, { replays = [] }] = await Promise.all([ask(`/api/replays/${id}`), ask("/api/replays")]);
  playing?.stop();
  if (sheet.error) return dialog?.close();
  playing = player(sheet);
  if (!dialog) {
    const onclose = () => {
      clearTimeout(closing);
      playing.stop();
      dialog.remove();
      dialog = null;
    };
    dialog = document.body.appendChild(html("dialog", { id: "replay", "aria-label": "Replay", onclose, onpointerdown: () => clearTimeout(closing), onkeydown: () => clearTimeout(closing) }));
  }
  fill(dialog, content(sheet, replays));
  if (!dialog.open) dialog.showModal();
}

export async function whoWasFirst() {
  askedHere = performance.now();
  const { id } = await post("/api/replays");
  if (id) await openReplay(id);
}

/** Shows the replay that a phone has asked for. One that nobody touches closes after `lastsMs`. */
export function followAsking(referee, lastsMs) {
  const before = asked;
  asked = referee ? (referee.asked?.count ?? 0) : null;
  if (before === null || !(asked > before) || performance.now() - askedHere < OWN_MS) return;
  clearTimeout(closing);
  closing = setTimeout(() => dialog?.close(), lastsMs);
  openReplay(referee.asked.replay);
}

/** The space bar opens the last scramble, and then plays and pauses it. `busy` selects what keeps it for itself. */
export function offerKeys(busy) {
  let tabbed = false; // a button keeps the space bar only for those who reached it by keys
  const keeps = () => (dialog ? "select" : tabbed ? `${busy}, button` : busy);
  const offered = () => dialog || document.getElementById("who")?.offsetParent;
  const isOurs = (event) => event.key === " " && offered() && !event.target.closest(keeps());
  document.addEventListener("pointerdown", () => {
    tabbed = false;
  });
  document.addEventListener("keyup", (event) => isOurs(event) && event.preventDefault());
  document.addEventListener("keydown", (event) => {
    tabbed ||= event.key === "Tab";
    const by = dialog && !event.target.closest("select") && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by || isOurs(event)) event.preventDefault();
    if (by) playing.step(by);
    else if (isOurs(event) && !event.repeat) (dialog ? playing.toggle : whoWasFirst)();
  });
}

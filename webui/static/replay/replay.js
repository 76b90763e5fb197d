// The replay's window, and the ways to it.
import { command } from "../core/commands.js";
import { button, buttonRow, downloadLink, fill, html } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { load } from "../core/requests.js";
import { formatSecond } from "../core/time.js";
import { pathOf } from "./draw.js";
import { makePlayer } from "./player.js";

const OWN_REQUEST_MS = 3000; // a request that comes back within this time was this page's own
let requestedHereMs = -OWN_REQUEST_MS;
let requestCount = null;
let dialog = null;
let closingTimer = null;
let openId = null;
let lastRuling = null;
let shownSpots = null;

/** The open replay's player, or null. */
export let player = null;

/** Says whether the camera is looking for slaps, and not at colours or names. */
export const settlesSlaps = (referee) => !referee.panel && !referee.names;

const replayLabel = ({ taken, verdict, headline }) =>
  [formatSecond(taken), verdict ? headline : _("Hands moved")].join(" · ");

export function replayRows(replays) {
  const row = (replay) =>
    html(
      "li",
      {},
      html("span", {}, replayLabel(replay)),
      button(_("Replay"), () => openReplay(replay.id)),
    );
  return html("ol", { class: "moves" }, replays.map(row));
}

/** Returns the buttons that decide a ruling or answer a question. */
export function choiceButtons({ id, choices }, onAnswer) {
  const choose = (choice) => command("/api/referee/answer", { id, choice }).then(onAnswer);
  return buttonRow(choices.map((label, choice) => button(label, () => choose(choice))));
}

function replayMenu(replay, recent) {
  const all = recent.some(({ id }) => id === replay.id) ? recent : [replay, ...recent];
  const options = all.map((each) =>
    html("option", { value: each.id, selected: each.id === replay.id }, replayLabel(each)),
  );
  return html(
    "select",
    { "aria-label": _("Other replays"), onchange: ({ target }) => openReplay(target.value) },
    options,
  );
}

const closeReplay = () => dialog?.close();

function decision({ case: ruling, verdict }) {
  if (!ruling?.choices.length) return null;
  return [
    html("h3", {}, ruling.waiting || !verdict ? _("You decide") : _("Not right? Overrule it")),
    choiceButtons(ruling, closeReplay),
  ];
}

function faces({ id }) {
  const image = html("img", { src: `/api/replays/${id}/faces.png`, alt: _("The two faces") });
  return html(
    "figure",
    { class: "faces" },
    image,
    html("figcaption", {}, _("The two faces. Any difference is ringed.")),
  );
}

function content(replay, recent) {
  const words = html("div", {}, html("h2", {}, replay.headline), html("p", {}, replay.reason));
  return [
    html("div", { class: "title" }, words, button(_("Close"), closeReplay)),
    html("div", { class: "film", tabindex: -1 }, player.film),
    html(
      "div",
      { class: "evidence" },
      html("div", { class: "zooms" }, player.cards),
      decision(replay),
      replay.has_faces && faces(replay),
      buttonRow(
        recent && replayMenu(replay, recent),
        replay.savable && downloadLink(_("Save clip"), `${pathOf(replay)}/clip.webm`),
      ),
    ),
  ];
}

function makeDialog() {
  const keepOpen = () => clearTimeout(closingTimer);
  const onclose = () => {
    keepOpen();
    player.stop();
    player = null;
    dialog.remove();
    dialog = null;
    openId = null;
  };
  return html("dialog", {
    id: "replay",
    "aria-label": _("Replay"),
    onclose,
    onpointerdown: keepOpen,
    onkeydown: keepOpen,
  });
}

export async function openReplay(id) {
  openId = id;
  const [replay, { replays = [] }] = await Promise.all([load(`/api/replays/${id}`), load("/api/replays")]);
  if (replay.error) closeReplay();
  else if (id === openId) showReplay(replay, replays);
}

/** Opens the window on a replay, with a menu of the `recent` ones if they are given. */
export function showReplay(replay, recent) {
  player?.stop();
  player = makePlayer(replay);
  shownSpots = JSON.stringify(replay.spots);
  dialog ??= document.body.appendChild(makeDialog());
  fill(dialog, content(replay, recent));
  if (!dialog.open) dialog.showModal();
  dialog.querySelector(".film").focus({ preventScroll: true }); // not Close, which the space bar would press
}

export async function whoWasFirst() {
  requestedHereMs = performance.now();
  const { id } = await command("/api/replays");
  if (id) await openReplay(id);
}

/** Opens the replay afresh if it lacks a hand that has landed since, as a loser's does just after the ruling. */
async function showLatecomers(ruling) {
  const last = lastRuling;
  lastRuling = ruling;
  if (!ruling || ruling.id !== openId || ruling.id !== last?.id || ruling.landings === last.landings) return;
  const { spots } = await load(`/api/replays/${ruling.id}`);
  if (ruling.id === openId && JSON.stringify(spots) !== shownSpots) await openReplay(ruling.id);
}

/** Shows the replay that another screen has just asked for. One that nobody touches closes after `lastsMs`. */
export function showRequestedReplay(referee, lastsMs) {
  showLatecomers(referee?.ruling);
  const before = requestCount;
  requestCount = referee ? (referee.asked?.count ?? 0) : null;
  if (before === null || !(requestCount > before) || performance.now() - requestedHereMs < OWN_REQUEST_MS) return;
  clearTimeout(closingTimer);
  closingTimer = setTimeout(closeReplay, lastsMs);
  openReplay(referee.asked.replay);
}

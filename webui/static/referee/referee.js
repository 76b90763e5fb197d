// The referee's part of the Table page: what it is doing, the score, and its controls.
import { voiceMenu } from "../announce/announcer.js";
import { answers, button, byId, html, isHost, redrawn, setText } from "../core/dom.js";
import { namedControls, namedKey, showNamed } from "./named-cards.js";
import { membersOf } from "../play/board.js";
import { showClock } from "../play/clock.js";
import { followAsking, offerKeys, whoWasFirst } from "../replay/replay.js";
import { reportRuling } from "../report/report.js";
import { post } from "../core/requests.js";
import { rowControls, rowKey, showRow } from "../games/illusion/row.js";
import { hintsMenu } from "./hints.js";
import { showRulings } from "./rulings.js";
import { sendSeats, showSeats } from "./seats.js";

const NAMES = new Intl.ListFormat("en");
const REPLAY_MS = 20000;
const showMode = redrawn(byId("mode"));

const settle = (just_slaps) => post("/api/referee/settings", { just_slaps });

function free(_, { game }) {
  const playing = game && !game.outcome;
  return answers(button("Just settle slaps", () => settle(true)), !playing && html("a", { class: "button", href: "/play" }, "Start a game"));
}

function slaps({ ruling }) {
  const ready = !ruling && [html("h2", {}, "Slap away!"), html("p", {}, "No names, scores or hints. I only say who was first.")];
  return [ready, answers(button("Stop settling slaps", () => settle(false)))];
}

function unseenPiles({ seats, game }) {
  const names = game.table.phase ? [] : seats.filter(({ pile, area }) => area && !pile).map(({ name }) => name);
  return names.length > 0 && html("p", { class: "aside" }, `No pile in view for ${NAMES.format(names)}. Play goes on; tap the Play page for slaps that I cannot see.`);
}

function seating(referee) {
  const { seats, calling, game, names } = referee;
  const stop = button("Stop calling", () => sendSeats(seats, false));
  if (calling) return [html("h2", {}, html("bdi", {}, calling), ", put both hands on the middle of the table!"), answers(stop)];
  const boxes = game.table.phase ? "Each box is where that player sets matches aside." : "Each ring is a pile, and each box is for won sets.";
  const places = names ? "Each of you turns your cards onto your own side of the middle." : `${boxes} Drag those too if they are wrong.`;
  return [
    html("h2", {}, "Who sits where?"),
    html("p", {}, `Deal, and drag each name to its player. ${places}`),
    !names && unseenPiles(referee),
    answers(button("Start refereeing", () => sendSeats(seats, true), { class: "primary" })),
    answers(button("Reach in when called", () => post("/api/referee/seats/call")), !names && button("Just settle slaps", () => settle(true))),
  ];
}

function scores({ game, seats, names }) {
  const colour = (side) => seats.find(({ name }) => membersOf(game, side).includes(name))?.colour ?? "#fff";
  const score = (side) => html("li", { "--seat": colour(side), "aria-current": (names || !seats.length) && game.turn.includes(side) && "true" }, html("bdi", {}, side), html("strong", {}, game.scores[side]));
  return html("ul", { class: "scores", "aria-label": "Scores" }, game.sides.map(score));
}

function playing(referee, { source }) {
  const { game, seats, panel, names } = referee;
  const reseat = seats.length > 0 && button("Seats", () => sendSeats(seats, false));
  const own = source.kind !== "demo";
  const tap = (label, action, fields) => own && answers(button(label, () => post(`/api/game/${action}`, fields), { class: "primary" }));
  return [
    game.outcome && html("h2", { class: "winner" }, game.outcome.headline),
    scores(referee),
    html("p", { id: "prompt" }),
    game.notes.map((note) => html("p", { class: "aside" }, note)),
    game.outcome && tap("Rematch", "rematch"),
    game.table.phase === "ready" && tap("Start the minute", "move", { move: { kind: "start" } }),
    panel ? [rowControls(referee, own), answers(voiceMenu(game.game))] : names ? [namedControls(referee), reseat && answers(reseat)] : [unseenPiles(referee), answers(hintsMenu("Hints", referee.hints_after_s, (hints_after_s) => post("/api/referee/settings", { hints_after_s })), reseat, voiceMenu(game.game))],
    !own && isHost && otherDemos(referee),
  ];
}

function prompt({ game, hands }) {
  const late = game.table.phase === "counting" && [...new Set(hands.map(({ player }) => player))];
  return game.outcome?.reason ?? (late?.length ? `Hands off, ${NAMES.format(late)}! I count when the table is clear.` : game.prompt);
}

function otherDemos({ game }) {
  const watch = ([name, title]) => button(`Watch ${title}`, () => post(`/api/source/demo?game=${name}`));
  return answers(Object.entries(JSON.parse(byId("tools").dataset.demos)).filter(([name]) => name !== game.game).map(watch));
}

export function showReferee(state) {
  const { referee } = state;
  byId("referee").hidden = !referee;
  if (isHost) byId("report-ruling").hidden = !referee || state.source.kind === "photo";
  showSeats(state);
  showClock(referee?.game);
  showRow(state);
  showNamed(state);
  followAsking(referee, REPLAY_MS);
  if (!referee) return;
  const { mode, game, seats, calling, hints_after_s, ruling, problem, notice } = referee;
  byId("who").hidden = Boolean(referee.panel || referee.names);
  showRulings(referee);
  byId("referee-problem").hidden = !problem;
  setText(byId("referee-problem"), problem ?? "");
  byId("moved").hidden = !notice;
  setText(byId("moved"), notice ?? "");
  const key = [mode, game?.id, game?.scores, game?.outcome, game?.notes, game?.table.phase, seats, calling, hints_after_s, mode === "slaps" && !ruling, state.withheld, state.source.kind, rowKey(referee), namedKey(referee)];
  showMode(key, () => ({ free, slaps, seating, game: playing })[mode](referee, state));
  if (mode === "game") setText(byId("prompt"), prompt(referee));
}

export function offerReferee() {
  byId("who").addEventListener("click", whoWasFirst);
  byId("report-ruling")?.addEventListener("click", reportRuling);
  offerKeys("input, select");
}

// One past game: its score, replays and rulings, and what can be done with it.
import { command } from "../core/commands.js";
import { confirmDeletion } from "../core/deleting.js";
import { showDialog } from "../core/dialog.js";
import { button, buttonRow, downloadLink, html, isHost, isolated } from "../core/dom.js";
import { _, listed, sentences } from "../core/i18n.js";
import { load } from "../core/requests.js";
import { formatDateAndTime } from "../core/time.js";
import { whenMade } from "../play/moves.js";
import { replayRows } from "../replay/replay.js";

export const describeGame = (game) => `${game.title} · ${game.mode_title} · ${formatDateAndTime(game.started)}`;

export const headlineOf = (game) => game.outcome?.headline ?? _("Not finished");

/** A game with no moves has no scores, and shows its players alone. Those who played in teams are listed beneath. */
export function scoreChips({ scores, players }) {
  const sides = players.every((name) => Object.hasOwn(scores, name)) ? players : Object.keys(scores);
  const chip = (side, index) =>
    html("li", { class: `seat-${index}` }, isolated(side), " ", sides.length > 0 && html("strong", {}, scores[side]));
  return [
    html("ul", { class: "chips", "aria-label": _("Scores") }, (sides.length ? sides : players).map(chip)),
    sides.length > 0 && sides !== players && html("small", {}, listed(players)),
  ];
}

async function putOnTable({ id }) {
  const { error } = await command("/api/game/resume", { id }, { slow: true });
  if (!error) location.assign("/play");
}

/** `pictured` are the entries whose moves have a picture. */
function rulingRows({ id, moves, known }, pictured) {
  const still = ({ first }) =>
    pictured.includes(first) &&
    html("img", {
      class: "still",
      loading: "lazy",
      src: `/api/games/${id}/pictures/${first}.jpg`,
      alt: _("The table at that moment"),
    });
  const row = (move) =>
    html(
      "li",
      {},
      html("span", {}, move.ruling.event, html("small", {}, sentences(move.ruling.reason, whenMade(move)))),
      still(move),
    );
  if (moves.length) return moves.map(row);
  return html(
    "li",
    { class: "soft" },
    known === false ? _("This tableref does not know that game.") : _("Nothing has been played yet."),
  );
}

/** `onGone` is called if it is deleted. */
export async function showPastGame(id, onGone) {
  const { game } = await load(`/api/games/${id}`);
  if (!game) return onGone();
  const { replays = [] } = await load(`/api/games/${id}/replays`);
  const { entries = [] } = await load(`/api/games/${id}/pictures`);
  const remove = () =>
    confirmDeletion(_("Delete this game?"), _("Its rulings and replays go too."), `/api/games/${id}`, onGone);
  showDialog(
    headlineOf(game),
    html("p", { class: "soft" }, describeGame(game)),
    scoreChips(game),
    buttonRow(
      game.known !== false &&
        button(game.outcome ? _("Put on the table") : _("Carry on"), () => putOnTable(game), { class: "primary" }),
      downloadLink(_("Export"), `/api/games/${id}.jsonl`),
      isHost && button(_("Delete"), remove),
    ),
    replays.length > 0 && [html("h3", {}, _("Replays")), replayRows(replays)],
    html("h3", {}, _("Rulings")),
    html("ol", { class: "moves" }, rulingRows(game, entries)),
  );
}

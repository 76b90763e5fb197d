// One past game: its score, replays and rulings, and what can be done with it.
import { askToDelete } from "../core/deleting.js";
import { showDialog } from "../core/dialog.js";
import { answers, button, html, isHost } from "../core/dom.js";
import { madeWhen } from "../play/moves.js";
import { replayRows } from "../replay/replay.js";
import { ask, post } from "../core/requests.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const when = (game) => `${game.title} · ${game.mode_title} · ${DATE.format(new Date(game.started))}`;
export const heading = (game) => html("div", {}, html("h3", {}, game.outcome?.headline ?? "Not finished"), html("small", {}, when(game)));

export function scoreChips({ scores, players }) {
  const sides = players.every((name) => Object.hasOwn(scores, name)) ? players : Object.keys(scores);
  const chip = (side, index) => html("li", { class: `seat-${index}` }, html("bdi", {}, side), " ", sides.length > 0 && html("strong", {}, scores[side]));
  return html("ul", { class: "chips", "aria-label": "Scores" }, (sides.length ? sides : players).map(chip));
}

async function putOnTable({ id }) {
  if (!(await post("/api/game/resume", { id })).error) location.assign("/play");
}

/** `changed` is called if it is deleted. */
export async function openGame(id, changed) {
  const { game } = await ask(`/api/games/${id}`);
  if (!game) return changed();
  const { replays = [] } = await ask(`/api/games/${id}/replays`);
  const ruled = (move) => html("li", {}, html("span", {}, move.ruling.event, html("small", {}, `${move.ruling.reason} ${madeWhen(move)}`)));
  showDialog(
    game.outcome?.headline ?? "Not finished",
    html("p", { class: "soft" }, when(game)),
    scoreChips(game),
    answers(
      game.known !== false && button(game.outcome ? "Put on the table" : "Carry on", () => putOnTable(game), { class: "primary" }),
      html("a", { class: "button", href: `/api/games/${id}.jsonl`, download: "" }, "Export"),
      isHost && button("Delete", () => askToDelete("Delete this game?", "Its rulings and replays go too.", `/api/games/${id}`, changed)),
    ),
    replays.length > 0 && [html("h3", {}, "Replays"), replayRows(replays)],
    html("h3", {}, "Rulings"),
    html("ol", { class: "moves" }, game.moves.length ? game.moves.map(ruled) : html("li", { class: "soft" }, game.known === false ? "This tableref does not know that game." : "Nothing has been played yet.")),
  );
}

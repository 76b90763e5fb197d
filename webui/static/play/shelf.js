// The games in the journal: carry one on, export it, or import one.
import { button, byId, fill, html, setText } from "../dom.js";
import { ask, upload } from "../requests.js";
import { fillSetup } from "./setup.js";
import { tap } from "./taps.js";

const FIRST_FEW = 5;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const NAMES = new Intl.ListFormat("en-GB");

function row(game) {
  return html(
    "li",
    {},
    html("strong", {}, `${game.title} · ${game.outcome?.headline ?? "Not finished"}`),
    html("small", {}, `${NAMES.format(game.players)} · ${DATE.format(new Date(game.started))}`),
    html(
      "div",
      { class: "row" },
      button(game.outcome ? "Open" : "Carry on", () => tap("resume", { id: game.id })),
      html("a", { class: "button", href: `/api/games/${game.id}.jsonl`, download: "" }, "Export"),
    ),
  );
}

export async function showShelf({ all = false, note = "" } = {}) {
  if (!byId("trouble").hidden) return;
  const { games = [] } = await ask("/api/games");
  setText(byId("shelf-note"), games.length ? note : "None yet. Every game is saved here as you play.");
  fill(byId("stored"), games.slice(0, all ? undefined : FIRST_FEW).map(row));
  byId("more-games").hidden = all || games.length <= FIRST_FEW;
  if (games.length) fillSetup(games[0], { gently: true });
}

export function offerShelf() {
  const input = byId("game");
  byId("more-games").addEventListener("click", () => showShelf({ all: true }));
  byId("import").addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const answer = await upload("/api/games", input, input.files[0]);
    input.value = "";
    if (answer?.id) showShelf({ all: true, note: answer.new ? "The game was imported." : "That game is here already." });
  });
}

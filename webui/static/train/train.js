// The Train page. The address's #fragment is the child, then the drill, then its place, so that Back works.
import { showTrouble } from "../core/alerts.js";
import { byId, fill } from "../core/dom.js";
import { request } from "../core/requests.js";
import { withGames } from "../games/games.js";
import { childChoice } from "./children.js";
import { drillMenu } from "./menu.js";
import { initPhoto } from "./photo.js";
import { playRound } from "./round.js";

let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [id, drill, place] = location.hash.slice(1).split("/");
  const { children = [], error } = await request("/api/children");
  if (signal.aborted) return;
  const child = children.find((each) => each.id === id);
  const isDrilling = Boolean(child && drill);
  showTrouble(error);
  document.body.classList.toggle("drilling", isDrilling);
  byId("lobby").hidden = Boolean(error) || isDrilling;
  byId("round").hidden = !isDrilling;
  scrollTo(0, 0);
  if (isDrilling) playRound(child, drill, place, signal);
  else fill(byId("lobby"), child ? drillMenu(child) : childChoice(children));
}

withGames({ scripts: ["game", "training"] }, () => {
  addEventListener("hashchange", route);
  addEventListener("again", route);
  initPhoto();
  route();
});

// The trainer. The address's #fragment is the child, then the drill, then its place, so that Back works.
import { byId, fill, showTrouble } from "../core/dom.js";
import { quietly } from "../core/requests.js";
import { whoAreYou } from "./children.js";
import { menu } from "./menu.js";
import { playRound } from "./round.js";

let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [id, drill, place] = location.hash.slice(1).split("/");
  const { children = [], error } = await quietly("/api/children");
  if (signal.aborted) return;
  const child = children.find((each) => each.id === id);
  showTrouble(error);
  document.body.classList.toggle("drilling", Boolean(child && drill));
  byId("lobby").hidden = Boolean(error || (child && drill));
  byId("round").hidden = !(child && drill);
  scrollTo(0, 0);
  if (child && drill) playRound(child, drill, place, signal);
  else fill(byId("lobby"), child ? menu(child) : whoAreYou(children));
}

addEventListener("hashchange", route);
addEventListener("again", route);
route();

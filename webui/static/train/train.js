// The Practise page. The address's #fragment says what it shows, so that Back works:
//   #who, #CHILD (their home), #CHILD/games, #CHILD/next, and #CHILD/DRILL/PLACE.
import { showTrouble } from "../core/alerts.js";
import { byId, fill } from "../core/dom.js";
import { request } from "../core/requests.js";
import { withGames } from "../games/games.js";
import { guardCameraSwitch } from "./camera-guard.js";
import { childChoice, showInLobby } from "./children.js";
import { CATALOGUE, drillNamed, home, ownedGamesChoice } from "./home.js";
import { drillMenu } from "./menu.js";
import { initPhoto } from "./photo.js";
import { playRound } from "./round.js";

const mute = byId("mute");
const mutesPlace = document.createComment("");
let leaving = new AbortController();

/** A round has no header, so that no stray tap leaves it or switches the camera off. Only Mute comes along. */
function showRound(isDrilling) {
  document.body.classList.toggle("drilling", isDrilling);
  byId("lobby").hidden = isDrilling;
  byId("round").hidden = !isDrilling;
  if (isDrilling) byId("bottom").prepend(mute);
  else mutesPlace.after(mute);
  scrollTo(0, 0);
}

function lobby(child, plan, view) {
  if (!plan.drill) return ownedGamesChoice(child, route);
  return view === "games" ? drillMenu(child, plan) : home(child, plan.drill);
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [id, view, place] = location.hash.slice(1).split("/");
  const { children = [], error } = await request("/api/children");
  const child = !id && children.length === 1 ? children[0] : children.find((each) => each.id === id);
  const drill = child && drillNamed(view);
  const plan = child && !drill ? await request(`/api/trainer/next/${child.id}`) : {};
  if (signal.aborted) return;
  if (view === "next" && plan.drill) return location.replace(`#${child.id}/${plan.drill}/screen`);
  showTrouble(error ?? plan.error);
  showRound(Boolean(drill));
  if (error || plan.error) fill(byId("lobby"));
  else if (drill) playRound(child, drill, place, signal);
  else showInLobby(child ? lobby(child, plan, view) : childChoice(children));
}

mute.before(mutesPlace);
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, () => byId("round").classList.toggle("by-keys", type === "keydown"));
}
document.body.addEventListener("click", guardCameraSwitch, { capture: true });
withGames({ scripts: ["game", "training"], only: CATALOGUE }, () => {
  addEventListener("hashchange", route);
  addEventListener("again", route);
  initPhoto();
  route();
});

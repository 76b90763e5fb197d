// The first step: this computer's cameras, each with a preview, a phone, or an address.
import { button, byId, html, redraw, redrawn, setText, sign } from "../core/dom.js";
import { invite } from "../phones/pairing.js";
import { post, quietly } from "../core/requests.js";

const showTiles = redrawn(byId("cameras"));
const live = html("canvas", { width: 320, height: 180 });
let [withdraw, filming] = [null, null];

export const isPairing = () => Boolean(withdraw);
const look = () => quietly("/api/setup/previews", { method: "POST" });

export function stopPairing() {
  withdraw?.();
  withdraw = null;
  byId("pairing").hidden = true;
}

async function pairPhone() {
  const { error, guests } = isPairing() ? { error: true } : await post("/api/phones", { on: true });
  if (error) return;
  stopPairing();
  withdraw = invite(byId("pairing"), "camera");
  byId("pairing").hidden = false;
  byId("pairing").scrollIntoView({ block: "nearest" });
  redraw();
  const paired = guests.filter(({ role }) => role === "camera");
  const known = paired.find(({ here }) => here) ?? paired.at(-1); // it needs no code, if it is still there
  if (known && !filming) post(`/api/phones/${known.id}/choose`);
}

async function choose(source) {
  stopPairing();
  await post("/api/source", { source });
  look(); // the camera that was in use has no preview yet
}

function tile(name, picture, chosen, onclick, note) {
  return button([picture, html("span", {}, chosen && sign("good"), name), note && html("small", {}, note)], onclick, { "aria-pressed": String(chosen) });
}

function tiles({ cameras, round }) {
  const camera = ({ number, name, address, fault, in_use }) => {
    const still = fault ? sign("off") : html("img", { src: `/api/setup/previews/${number}.jpg?round=${round}`, alt: "" });
    return tile(name, in_use ? live : still, in_use && !isPairing(), () => choose(address), fault);
  };
  return [cameras.map(camera), tile("Use a phone", sign("phone"), isPairing() || Boolean(filming), pairPhone)];
}

/** Returns whether a phone has just begun to film. */
export function showCameras(state) {
  const { cameras, source, round, looking } = state;
  const before = filming;
  filming = source.kind === "phone" && source.status === "live" && source.token;
  showTiles([cameras, round, isPairing(), source.kind, source.status], () => tiles(state));
  if (live.checkVisibility?.()) live.getContext("2d").drawImage(byId("picture"), 0, 0, live.width, live.height);
  setText(byId("again"), looking ? "Looking…" : "Look again");
  return isPairing() && filming && filming !== before;
}

export function offerCameras() {
  byId("again").addEventListener("click", () => post("/api/setup/previews"));
  byId("other").addEventListener("submit", (event) => {
    event.preventDefault();
    choose(byId("address").value.trim());
    byId("address").value = ""; // it may hold a password
  });
  look();
}

// Teaching a game's cards over whatever page needs them known: before a game starts, or in the middle of one.
import { command } from "../core/commands.js";
import { showDialog } from "../core/dialog.js";
import { button, isHost } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { load } from "../core/requests.js";
import { tap } from "../play/taps.js";
import { camera } from "../privacy/switch.js";
import { TeachingView } from "./teaching.js";

/** Teaching keeps pictures, on the computer that runs tableref. */
export const canTeach = () => isHost && camera.store_pictures;

/** Returns the game's deck that is in use, or else a new one. */
export const deckToTeach = async (game, decks) =>
  decks.find((deck) => deck.game === game && deck.in_use) ?? (await command("/api/decks", { game }));

/** Returns, once it has closed, whether that was by the button whose label `endingLabel` gives for the deck. */
async function showTeaching(game, { decks, most_mb }, endingLabel) {
  const deck = await deckToTeach(game, decks);
  if (deck.error) return false;
  const ending = (taught) => button(endingLabel(taught), () => dialog.close("done"));
  const view = new TeachingView(deck, { mostMb: most_mb, ending });
  const dialog = showDialog(
    deck.pictures.length ? _("Show me your other cards") : _("I don't know your cards yet"),
    view.element,
  );
  dialog.classList.add("wide");
  dialog.querySelector(".primary").focus();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  view.stop();
  return dialog.returnValue === "done";
}

/** Teaches a game's cards if the camera will need them, and returns whether to start. It asks a family only once. */
export async function teachBeforeStart(game) {
  const key = `cards known: ${game}`;
  if (!camera.filming || !canTeach() || localStorage.getItem(key)) return true;
  const known = await load("/api/decks");
  if (known.error) return false;
  if (!known.teachable.includes(game) || known.decks.some((deck) => deck.game === game && deck.whole)) return true;
  const label = ({ pictures }) => (pictures.length ? _("Start the game") : _("We use tableref's printed cards"));
  const isReady = await showTeaching(game, known, label);
  if (isReady) localStorage.setItem(key, "yes");
  return isReady;
}

/** The game is put away meanwhile, or the cards that are laid out would count as its moves. */
export async function teachDuringGame({ id, game }) {
  const known = await load("/api/decks");
  if (known.error) return;
  await tap("resume", { id: null }, { anyOrder: true });
  await showTeaching(game, known, () => _("Back to the game"));
  await tap("resume", { id }, { anyOrder: true, slow: true });
}

// The referee's answer on two cards: on the page, or in a window over a photo or the live table.
import { say } from "../announce/voice.js";
import { comparison } from "../compare/comparison.js";
import { command } from "../core/commands.js";
import { showDialog } from "../core/dialog.js";
import { buttonRow, html } from "../core/dom.js";
import { sentences } from "../core/i18n.js";
import { load } from "../core/requests.js";
import { evidenceButton } from "./evidence.js";
import { closeJob, jobUrl } from "./jobs.js";

/** `pictureUrl` gives the address of one of the answer's pictures. */
export const pairView = ({ pair }, pictureUrl) =>
  comparison({ ...pair, first: { picture: pictureUrl("first") }, second: { picture: pictureUrl("second") } });

/** Shows and says whether two of a job's cards are the same. */
export async function showPair(id, [first, second], onClose) {
  const query = { question: "same", first, second };
  const pictureUrl = (name) => jobUrl(id, query, name);
  const answer = await load(jobUrl(id, query));
  if (answer.error) return onClose();
  const dialog = showDialog(
    answer.headline,
    html("p", {}, answer.reason),
    pairView(answer, pictureUrl),
    buttonRow(evidenceButton(pictureUrl("evidence"), answer, { class: "primary" })),
  );
  dialog.addEventListener("close", onClose);
  say(sentences(answer.headline, answer.reason));
}

/** The same for two cards of the live table, as they lie at this moment. */
export async function showLivePair(cards, onClose) {
  const { id } = await command("/api/ask/table", { cards });
  if (!id) return onClose();
  await showPair(id, cards, () => {
    closeJob(id);
    onClose();
  });
}

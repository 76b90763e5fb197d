// The answer's screen: the question, the verdict, and its evidence. A tap on a question, a colour or two cards asks again.
import { say } from "../announce/voice.js";
import { makeCardTaps } from "../compare/tapping.js";
import { button, byId, fill, selectAll, setText } from "../core/dom.js";
import { _, sentences } from "../core/i18n.js";
import { renderer } from "../core/redraw.js";
import { load } from "../core/requests.js";
import { drawOverlay } from "../dashboard/overlay.js";
import { evidenceButton } from "./evidence.js";
import { jobUrl } from "./jobs.js";
import { matchList } from "./matches.js";
import { pairView, showPair } from "./pair.js";
import { raceList } from "./races.js";
import { colourButtons, shareList } from "./shares.js";

const renderFindings = renderer(byId("findings"));
const taps = makeCardTaps((cards) => (shown.answer.question === "same" ? compare(cards) : askOfCards(cards)));
/** The job's `id`, the `query`, and its `answer`. */
let shown = null;
let askedCount = 0;

function compare(cards) {
  taps.mark(cards);
  showPair(shown.id, cards, () => taps.mark([]));
}

const askOfCards = ([first, second]) => askAgain({ ...shown.query, first, second });

async function askAgain(query) {
  const { id } = shown;
  const number = ++askedCount;
  const answer = await load(jobUrl(id, query));
  if (answer.error || number !== askedCount || id !== shown.id) return;
  showAnswer(id, answer, query);
  byId("said").scrollIntoView({ block: "nearest" });
}

function findings({ id, query, answer }, pictureUrl) {
  if (answer.pair) return pairView(answer, pictureUrl);
  if (answer.races) return raceList(id, answer, pictureUrl);
  if (answer.question === "same") return answer.table && matchList(answer.table, pictureUrl, compare);
  return [
    answer.numbered?.length > 0 && colourButtons(answer.colour, (colour) => askAgain({ ...query, colour })),
    answer.shares && shareList(answer, pictureUrl),
  ];
}

function showPhoto(id, { table, numbered = [] }) {
  byId("photo").hidden = !table;
  if (!table) return;
  const src = jobUrl(id, {}, "photo");
  if (byId("picture").getAttribute("src") !== src) byId("picture").src = src;
  byId("view").style.setProperty("--aspect", table.width / table.height);
  drawOverlay({ ...table, source: { token: id } });
  taps.show(table);
  taps.mark(numbered);
}

export function showAnswer(id, answer, query = { question: answer.question }) {
  const { headline, reason, has_evidence: hasEvidence } = answer;
  const pictureUrl = (name) => jobUrl(id, query, name);
  const isStuck = !(hasEvidence || answer.races || answer.numbered?.length);
  shown = { id, query, answer };
  for (const tab of selectAll("[data-question]"))
    tab.setAttribute("aria-current", tab.dataset.question === answer.question);
  setText(byId("verdict"), headline);
  setText(byId("reason"), reason);
  renderFindings([id, query], () => findings(shown, pictureUrl));
  showPhoto(id, answer);
  fill(
    byId("actions"),
    hasEvidence && evidenceButton(pictureUrl("evidence"), answer, { class: "primary" }),
    button(_("Another photo or film"), () => byId("file").click(), { class: isStuck && "primary" }),
  );
  say(sentences(headline, reason));
}

byId("view").append(taps.layer);
byId("photo").append(taps.hint);
for (const tab of selectAll("[data-question]"))
  tab.addEventListener("click", () => askAgain({ question: tab.dataset.question }));

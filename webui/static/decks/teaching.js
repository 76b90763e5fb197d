// Teaching a deck, a batch at a time: the camera looks, names are proposed, and the family puts right what is wrong.
import { command } from "../core/commands.js";
import { button, buttonRow, fill, html, listItems } from "../core/dom.js";
import { _, listed, ngettext } from "../core/i18n.js";
import { connect } from "../core/live.js";
import { onFileChosen, upload } from "../core/uploads.js";
import { adviceOn, READING_ADVICE } from "../core/words.js";
import { cardTitle, inDeckOrder, labelOf, namingControls, wordsOf } from "./naming.js";

const MOST_SHOWN = 6;
const ADVICE = {
  ...READING_ADVICE,
  edges: (count) =>
    ngettext(
      "{count} card is hard to outline: lay it again further from the others, or on a plain cloth.",
      "{count} cards are hard to outline: lay them again further from the others, or on a plain cloth.",
      count,
    ),
};

export const countCards = ({ pictures }) => new Set(pictures.map(({ label }) => label)).size;

/** Says which words no card has yet, such as a colour or the back. */
function stillToTeach(deck) {
  const { traits, others, pictures } = deck;
  const taught = pictures.flatMap(({ label }) => Object.values(wordsOf(label, deck)));
  const words = [...(traits[0]?.words ?? []), ...others].filter((word) => !taught.includes(word));
  return (
    words.length > 0 && _("Still to teach: {words}.", { words: listed(words.map((word) => cardTitle(word, deck))) })
  );
}

/** The camera's picture beside a panel that asks one thing at a time. It follows the camera until it is stopped. */
export class TeachingView {
  /**
   * `mostMb` limits a photo. `onChange` is given the deck after each name. `ending` is given the deck, and returns
   * the button that leaves, if there is one.
   */
  constructor(deck, { mostMb, onChange, ending }) {
    Object.assign(this, { deck, onChange, ending, batch: null, correcting: null });
    this.canvas = html("canvas", { role: "img", "aria-label": _("What the camera sees"), hidden: true });
    this.noPicture = html("p", { class: "soft" }, _("No camera yet. A photo of your cards will do as well."));
    this.camera = html("div", { class: "camera" }, this.canvas, this.noPicture);
    this.sheet = html("ul", { class: "card-tiles", "aria-label": _("The cards that I found") });
    this.panel = html("div", { class: "panel", "aria-live": "polite" });
    const file = { id: "photo", type: "file", accept: "image/*,.heic", "aria-label": _("Photo"), hidden: true };
    this.photo = html("input", { ...file, "data-most-mb": mostMb });
    this.element = html("div", { class: "teaching" }, this.camera, this.sheet, this.panel, this.photo);
    onFileChosen(this.photo, (photo) => this.takeBatch(photo));
    this.watching = new AbortController();
    connect("/api/live", {
      signal: this.watching.signal,
      onPicture: (bitmap) => this.drawPicture(bitmap),
      onState: ({ width, source }) => {
        this.canvas.hidden = !width || source.status === "problem";
        this.noPicture.hidden = !this.canvas.hidden;
      },
    });
    this.show();
  }

  stop() {
    this.watching.abort();
  }

  /** Takes the deck as it is after a change that was made elsewhere. */
  showDeck(deck) {
    this.deck = deck;
    this.show();
  }

  drawPicture(bitmap) {
    const { width, height } = bitmap;
    if (!this.camera.hidden) Object.assign(this.canvas, { width, height }).getContext("2d").drawImage(bitmap, 0, 0);
    bitmap.close();
  }

  /** Dims the panel until the command is answered, and returns the answer. */
  async whileBusy(answering) {
    this.panel.ariaBusy = "true";
    const answer = await answering;
    if (!answer.ignored) this.panel.ariaBusy = "false";
    return answer;
  }

  /** Takes the cards in the photo, or with none, those that the camera sees. */
  async takeBatch(photo) {
    const path = `/api/decks/${this.deck.id}/lessons`;
    const answer = await this.whileBusy(photo ? upload(path, this.photo, photo) : command(path, {}, { slow: true }));
    if (answer.error) return;
    this.batch = answer;
    this.ask(null);
  }

  /** Returns a group's name: the one that it was given, or else the one that is proposed, if that is whole. */
  nameOf({ named, skipped, known, proposed }) {
    return named ?? (skipped ? null : (known ?? labelOf(proposed, this.deck)));
  }

  /** Stores pairs of a group and its name. While some are on their way, any others count as a repeat. */
  async store(pairs) {
    const { id, groups } = this.batch;
    const names = pairs.map(([{ cards }, label]) => ({ cards, label }));
    const sending = command(`/api/decks/${this.deck.id}/lessons/${id}`, { names }, { slow: true, key: id });
    const answer = await this.whileBusy(sending);
    if (answer.error) return;
    for (const [group, label] of pairs) group.named = label;
    for (const group of groups)
      group.proposed = answer.groups.find(({ cards }) => cards.includes(group.cards[0])).proposed;
    this.deck = answer.deck;
    this.onChange?.(answer.deck);
    this.ask(null);
  }

  /** Asks about this group, or with null about whatever comes next. */
  ask(group) {
    this.correcting = group;
    this.show();
  }

  image(card) {
    return html("img", { src: `/api/lessons/${this.batch.id}/${card}.jpg`, alt: "" });
  }

  question(group) {
    const { cards, named, proposed } = group;
    const name = this.nameOf(group);
    const split = () => {
      const parts = cards.map((card) => ({ proposed, cards: [card] }));
      this.batch.groups.splice(this.batch.groups.indexOf(group), 1, ...parts);
      this.ask(parts[0]);
    };
    const skip = () => {
      group.skipped = true;
      this.ask(null);
    };
    const portraits = cards.slice(0, MOST_SHOWN).map((card) => this.image(card));
    return [
      html("h2", {}, cards.length > 1 ? _("What are these?") : _("What is this?")),
      html("div", { class: "portraits" }, portraits),
      namingControls(this.deck, (label) => this.store([[group, label]]), name ? wordsOf(name, this.deck) : proposed),
      buttonRow(
        name && button(_("Go back"), () => this.ask(null)),
        cards.length > 1 && button(_("They differ"), split),
        !named && button(_("Skip"), skip),
      ),
    ];
  }

  check(groups) {
    const accept = () => this.store(groups.map((group) => [group, this.nameOf(group)]));
    const drop = () => {
      this.batch = null;
      this.show();
    };
    return [
      html("h2", {}, _("Are these names right?")),
      html("p", {}, _("Tap any card that I got wrong.")),
      button(_("Yes, all right"), accept, { class: "primary big" }),
      buttonRow(button(_("Lay them again"), drop)),
    ];
  }

  /** Shows the cards of the last batch that could not be taught, and why. */
  leftOut() {
    const { cards } = this.batch;
    if (!cards.length) return html("p", { class: "warning" }, _("I found no cards."));
    const images = cards.flatMap(({ unsure }, card) => (unsure ? [this.image(card)] : []));
    const advice = adviceOn(cards, ADVICE).map((line) => html("p", {}, line));
    const portraits = html("div", { class: "portraits small" }, images.slice(0, MOST_SHOWN));
    return images.length > 0 && html("div", { class: "warning stack" }, portraits, advice);
  }

  instructions() {
    const { deck, batch } = this;
    const count = countCards(deck);
    const ending = this.ending?.(deck);
    const isDone = Boolean(ending && deck.whole);
    ending?.classList.add(...(isDone ? ["primary", "big"] : []));
    const look = button(_("Look at these cards"), () => this.takeBatch(), { class: !isDone && "primary big" });
    const next = batch?.groups.length
      ? _("Clear those away, and lay out the next ones.")
      : _("Lay as many as fit face up, with gaps between them, and one face down. Then take your hands away.");
    const lacking = count > 0 && stillToTeach(deck);
    return [
      html("h2", {}, count ? ngettext("I know {count} card", "I know {count} cards", count) : _("Lay out some cards")),
      batch && this.leftOut(),
      html("p", {}, isDone ? _("Any left in the box? Show me those too. Then shuffle and deal.") : next),
      lacking && html("p", { class: "soft" }, lacking),
      isDone ? ending : look,
      buttonRow(
        isDone ? look : ending,
        button(_("Use a photo"), () => this.photo.click()),
        batch?.groups.length > 0 && button(_("Go back"), () => this.ask(batch.groups.at(-1))),
      ),
    ];
  }

  tiles(groups, asked) {
    const tile = ({ group, label }) => {
      const words = label ? cardTitle(label, this.deck) : "?";
      const attributes = { "aria-current": group === asked && "true" };
      return button([this.image(group.cards[0]), words], () => this.ask(group), attributes);
    };
    const named = groups.map((group) => ({ group, label: this.nameOf(group) }));
    return listItems(inDeckOrder(named, this.deck).map(tile));
  }

  /** Asks first about the cards that have no name, and then about all the proposed names at once. */
  show() {
    const groups = this.batch?.groups ?? [];
    const open = groups.filter(({ named, skipped }) => !named && !skipped);
    const asked = this.correcting ?? open.find((group) => !this.nameOf(group));
    const step = asked ? "asking" : open.length ? "checking" : "laying";
    const hadFocus = this.element.contains(document.activeElement);
    this.element.dataset.step = step;
    this.camera.hidden = step !== "laying";
    this.sheet.hidden = step === "laying";
    fill(this.sheet, step !== "laying" && this.tiles(groups, asked));
    fill(this.panel, asked ? this.question(asked) : open.length ? this.check(open) : this.instructions());
    if (hadFocus) this.panel.querySelector("button")?.focus();
  }
}

// Who has won how often, tonight and of all time, and the offer to merge two spellings of one name.
import { command } from "../core/commands.js";
import { refreshUndoBar } from "../core/deleting.js";
import { button, buttonRow, byId, fill, html, isHost, isolated, pageData } from "../core/dom.js";
import { _, ngettext } from "../core/i18n.js";
import { loadProfiles, playerBadge } from "../play/roster.js";

const TITLES = new Map(pageData("catalogue").map(({ name, title }) => [name, title]));

function row({ player, played, wins, by_game }, seat) {
  const byGame = Object.entries(by_game).map(([game, count]) => `${TITLES.get(game) ?? game} ${count}`);
  return html(
    "li",
    {},
    playerBadge(player, seat),
    html("h3", {}, isolated(player)),
    html("p", {}, ngettext("{count} win", "{count} wins", wins, { count: html("strong", {}, wins) })),
    html("small", {}, [ngettext("{count} game", "{count} games", played), ...byGame].join(" · ")),
  );
}

function mergeOffer([one, other], onAnswer) {
  const answer = (label, action, names) =>
    button(label, async () => {
      await command(`/api/players/${action}`, { names }, { slow: true });
      refreshUndoBar();
      loadProfiles();
      onAnswer();
    });
  return html(
    "div",
    { class: "warning row spread" },
    html("strong", {}, _("Are {one} and {other} the same person?", { one: isolated(one), other: isolated(other) })),
    buttonRow(
      answer(_("Yes: {name}", { name: other }), "merge", [one, other]),
      answer(_("Yes: {name}", { name: one }), "merge", [other, one]),
      answer(_("No, two people"), "apart", [one, other]),
    ),
  );
}

/** `onChange` is called once the family has said whether two names are one person's. */
export function showStandings({ players = [], tonight = [], similar = [] }, onChange) {
  const seats = new Map(players.map(({ player }, index) => [player, index]));
  const rowOf = (tally) => row(tally, seats.get(tally.player) ?? 0);
  const nobody = html("li", { class: "soft" }, _("Finish a game, and its winner is counted here."));
  byId("tonight-part").hidden = !tonight.length;
  byId("wins-part").hidden = tonight.length > 0 && JSON.stringify(tonight) === JSON.stringify(players);
  fill(byId("tonight"), tonight.map(rowOf));
  fill(byId("wins"), players.length ? players.map(rowOf) : nobody);
  fill(byId("similar"), isHost && similar.map((names) => mergeOffer(names, onChange)));
}

// The one-minute modes: starting and ending the minute, and counting what was set aside.
import { button, html } from "../../core/dom.js";
import { _, ngettext } from "../../core/i18n.js";
import { icon } from "../../core/icons.js";

const PAIRS = {
  group: [null, null],
  counted: (count) => ngettext("{count} pair", "{count} pairs", count),
  less: (player) => _("One pair less for {player}", { player }),
  more: (player) => _("One pair more for {player}", { player }),
};
const TREBLES = {
  group: [null, null, null],
  counted: (count) => ngettext("{count} treble", "{count} trebles", count),
  less: (player) => _("One treble less for {player}", { player }),
  more: (player) => _("One treble more for {player}", { player }),
};
const COUNTING = { repeats: true, anyOrder: true };
const NEXT_STEP = {
  ready: { label: _("Start the minute"), kind: "start" },
  running: { label: _("Ring the bell now"), kind: "bell" },
  counting: { label: _("All counted"), kind: "finish" },
};

export const isTimed = ({ table }) => "phase" in table;

export function minuteSeat({ table, outcome }, by, play) {
  const counter = ({ group, counted, less, more }) => {
    const held = table.areas[by].filter(({ length }) => length === group.length);
    const takeOut = () => play({ kind: "take-out", by, group: held[held.length - 1] }, COUNTING);
    const setAside = () => play({ kind: "set-aside", by, group }, COUNTING);
    return html(
      "div",
      { class: "counter" },
      html("strong", {}, counted(held.length)),
      !outcome && button("−", takeOut, { "aria-label": less(by), "data-repeats": "", disabled: !held.length }),
      !outcome && button("+", setAside, { "aria-label": more(by), "data-repeats": "", class: "primary" }),
    );
  };
  const rank = ([name, points]) =>
    html(
      "li",
      { "aria-current": name === table.rank },
      icon("star"),
      html("strong", {}, name),
      _("from {points}", { points }),
    );
  return [
    table.phase !== "ready" && [PAIRS, TREBLES].map(counter),
    table.ranks && html("ol", { class: "ranks", "aria-label": _("Ranks") }, table.ranks.map(rank)),
  ];
}

export function minutePanel({ table }, play) {
  const { label, kind } = NEXT_STEP[table.phase];
  const next = button(label, () => play({ kind }), { class: kind !== "bell" && "primary big" });
  return html("div", { class: "row even" }, next);
}

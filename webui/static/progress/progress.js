// The Progress page, for grown-ups: each child's weeks, mix-ups and profile, and the family's games.
import { showTrouble } from "../core/alerts.js";
import { command } from "../core/commands.js";
import { confirmDeletion, initUndoBar } from "../core/deleting.js";
import { closeDialogs, showDialog } from "../core/dialog.js";
import { button, buttonRow, byId, downloadLink, html, isolated, pageData, submitting } from "../core/dom.js";
import { _, ngettext } from "../core/i18n.js";
import { renderer } from "../core/redraw.js";
import { request } from "../core/requests.js";
import { onFileChosen, upload } from "../core/uploads.js";
import { cardTitle } from "../decks/naming.js";
import { avatar } from "../train/avatar.js";
import { charts } from "./charts.js";

const CATALOGUE = pageData("catalogue");
const renderRoster = renderer(byId("roster"));
const renderReport = renderer(byId("report"));
let drill = "";

function mixUp({ game, designs, times }) {
  const onerror = ({ target }) => target.replaceWith(html("span", {}, target.alt)); // a taught card that our deck lacks
  const card = (design) =>
    html("img", {
      onerror,
      src: `/api/drills/${game}/${encodeURIComponent(design)}.jpg`,
      alt: /^\d+$/.test(design) ? _("A design") : cardTitle(design, { game }),
    });
  return html(
    "li",
    {},
    html("div", {}, designs.map(card)),
    ngettext("{count} time", "{count} times", times),
  );
}

function drillMenu(answers) {
  const option = ({ name, title }) =>
    html("option", { value: name, selected: name === drill }, `${title} (${answers[name] ?? 0})`);
  const tried = CATALOGUE.filter(({ drills }) => drills.some(({ name }) => answers[name] || name === drill));
  const groups = tried.map(({ title, drills }) => html("optgroup", { label: title }, drills.map(option)));
  const onchange = ({ target }) => {
    drill = target.value;
    show();
  };
  return html(
    "select",
    { "aria-label": _("Which drill"), onchange },
    html("option", { value: "" }, _("All drills")),
    groups,
  );
}

function askForName({ id, name }) {
  const input = html("input", { value: name, maxlength: 30, required: true, "aria-label": _("Name") });
  const onsubmit = submitting(() => {
    closeDialogs();
    command(`/api/children/${id}`, { name: input.value }).then(show);
  });
  showDialog(
    _("Change the name"),
    html("form", { class: "stack", onsubmit }, input, html("button", { class: "primary" }, _("Save"))),
  );
}

function profile(child) {
  const { id, name, colour_blind } = child;
  const remove = () =>
    confirmDeletion(
      _("Delete this profile?"),
      _("{name}'s stars and answers go too.", { name }),
      `/api/children/${id}`,
      show,
    );
  const onchange = async ({ target }) => {
    if ((await command(`/api/children/${id}`, { colour_blind: target.checked })).error) target.checked = !target.checked;
  };
  return html(
    "section",
    { class: "panel", "aria-label": _("Profile") },
    html("h3", {}, _("Profile")),
    html(
      "label",
      { class: "tile" },
      html("input", { type: "checkbox", checked: colour_blind, onchange }),
      _("Colour-blind: show colours by stripes and animals too"),
    ),
    buttonRow(
      button(_("Rename"), () => askForName(child)),
      downloadLink(_("Export"), `/api/children/${id}.json`),
      button(_("Delete"), remove),
    ),
  );
}

function report(child, { weeks, mix_ups, answers }) {
  const stars = html("small", {}, ngettext("{count} star", "{count} stars", child.stars));
  const mixUps = html(
    "section",
    { class: "panel", "aria-label": _("Most often confused") },
    html("h3", {}, _("Most often confused")),
    mix_ups.length
      ? html("ul", { class: "mix-ups" }, mix_ups.map(mixUp))
      : html("p", { class: "soft" }, _("Two cards that were taken for each other will show here.")),
  );
  return [
    html("div", { class: "row" }, html("h2", {}, isolated(child.name), " ", stars), drillMenu(answers)),
    weeks.length
      ? charts(weeks)
      : html("p", { class: "warning" }, _("No answers yet. Play a round on the Practise page, and the charts begin.")),
    html("div", { class: "details" }, mixUps, profile(child)),
  ];
}

function showOwned({ games }) {
  for (const box of games ? byId("owned").querySelectorAll("input") : []) box.checked = games.includes(box.name);
}

async function show() {
  const { children = [], error } = await request("/api/children");
  const child = children.find(({ id }) => `#${id}` === location.hash) ?? children[0];
  const progress = child && (await request(`/api/children/${child.id}/progress?drill=${drill}`));
  const tab = (each) =>
    html(
      "a",
      { class: "button", href: `#${each.id}`, "aria-current": String(each === child) },
      avatar(each),
      isolated(each.name),
    );
  showTrouble(error ?? progress?.error);
  byId("none").hidden = Boolean(child || error);
  byId("roster").hidden = children.length < 2;
  renderRoster([children, child], () => children.map(tab));
  renderReport([child, progress, drill], () => child && !progress.error && report(child, progress));
}

byId("import").addEventListener("click", () => byId("profile").click());
onFileChosen(byId("profile"), async (file) => {
  const { id } = await upload("/api/children/import", byId("profile"), file);
  if (id) location.hash = id;
  show();
});
byId("owned").addEventListener("change", async ({ target }) => {
  await command("/api/trainer/games", { owned: { [target.name]: target.checked } });
  showOwned(await request("/api/trainer/games"));
});
request("/api/trainer/games").then(showOwned);
addEventListener("hashchange", show);
initUndoBar(show);
show();

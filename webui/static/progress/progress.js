// The Progress page, for grown-ups: each child's weeks and mix-ups, and their profile.
import { showTrouble } from "../core/alerts.js";
import { command } from "../core/commands.js";
import { confirmDeletion, initUndoBar } from "../core/deleting.js";
import { closeDialogs, showDialog } from "../core/dialog.js";
import { button, byId, downloadLink, fill, html, isolated, pageData, submitting } from "../core/dom.js";
import { _, ngettext } from "../core/i18n.js";
import { request } from "../core/requests.js";
import { onFileChosen, upload } from "../core/uploads.js";
import { avatar } from "../train/avatar.js";
import { charts } from "./charts.js";

const CATALOGUE = pageData("catalogue");
let drill = "";

function mixUp({ game, designs, times }) {
  const onerror = ({ target }) => target.replaceWith(html("span", {}, target.alt)); // a taught card that our deck lacks
  const card = (design) =>
    html("img", {
      onerror,
      src: `/api/drills/${game}/${encodeURIComponent(design)}.jpg`,
      alt: /^\d+$/.test(design) ? _("A design") : design,
    });
  return html(
    "li",
    { class: "panel" },
    html("div", {}, designs.map(card)),
    ngettext("{count} time", "{count} times", times),
  );
}

function drillMenu(answers) {
  const option = ({ name, title }) =>
    html("option", { value: name, selected: name === drill }, `${title} (${answers[name] ?? 0})`);
  const groups = CATALOGUE.map(({ title, drills }) => html("optgroup", { label: title }, drills.map(option)));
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

function report(child, { weeks, mix_ups, answers }) {
  const { id, name, stars } = child;
  const remove = () =>
    confirmDeletion(
      _("Delete this profile?"),
      _("{name}'s stars and answers go too.", { name }),
      `/api/children/${id}`,
      show,
    );
  return [
    html(
      "div",
      { class: "row" },
      html("h2", {}, isolated(name), " ", html("small", {}, ngettext("{count} star", "{count} stars", stars))),
      drillMenu(answers),
      button(_("Rename"), () => askForName(child)),
      downloadLink(_("Export"), `/api/children/${id}.json`),
      button(_("Delete"), remove),
    ),
    weeks.length
      ? charts(weeks)
      : html("p", { class: "warning" }, _("No answers yet. Play a round on the Practise page, and the charts begin.")),
    html("h3", {}, _("Most often confused")),
    mix_ups.length
      ? html("ul", { class: "mix-ups" }, mix_ups.map(mixUp))
      : html("p", { class: "soft" }, _("Two cards that were taken for each other will show here.")),
  ];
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
  byId("roster").hidden = !child;
  fill(byId("roster"), children.map(tab));
  const hadFocus = document.activeElement.matches("select");
  fill(byId("report"), child && !progress.error && report(child, progress));
  if (hadFocus) byId("report").querySelector("select")?.focus();
}

byId("import").addEventListener("click", () => byId("profile").click());
onFileChosen(byId("profile"), async (file) => {
  const { id } = await upload("/api/children/import", byId("profile"), file);
  if (id) location.hash = id;
  show();
});
addEventListener("hashchange", show);
initUndoBar(show);
show();

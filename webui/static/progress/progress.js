// For grown-ups: each child's weeks and mix-ups, and their profile.
import { askToDelete, offerUndo } from "../core/deleting.js";
import { closeDialogs, showDialog } from "../core/dialog.js";
import { button, byId, counted, fill, html, showTrouble } from "../core/dom.js";
import { post, quietly, upload } from "../core/requests.js";
import { avatar } from "../train/avatar.js";
import { chart } from "./charts.js";

const CATALOGUE = JSON.parse(document.querySelector("main").dataset.catalogue);
const CHARTS = [
  { field: "right_percent", title: "Right answers", unit: "%", top: 100, note: "The drills adapt to keep this near 80%, so a flat line is as it should be." },
  { field: "median_s", title: "Reaction time", unit: " s", note: "The middle time of right answers without a hint. Harder questions take longer." },
  { field: "level", title: "Level", unit: "", top: 10, note: "How hard the questions were, from 1 to 10. It shows skill at these drills, and nothing more." },
];
let drill = "";

function mixUp({ game, designs, times }) {
  const onerror = ({ target }) => target.replaceWith(html("span", {}, target.alt)); // a taught card that our deck lacks
  const card = (design) => html("img", { onerror, src: `/api/drills/${game}/${encodeURIComponent(design)}.jpg`, alt: /^\d+$/.test(design) ? "A design" : design });
  return html("li", { class: "panel" }, html("div", {}, designs.map(card)), counted(times, "time"));
}

function drillMenu(answers) {
  const option = ({ name, title }) => html("option", { value: name, selected: name === drill && "" }, `${title} (${answers[name] ?? 0})`);
  const onchange = ({ target }) => {
    drill = target.value;
    show();
  };
  return html("select", { "aria-label": "Which drill", onchange }, html("option", { value: "" }, "All drills"), CATALOGUE.map(({ title, drills }) => html("optgroup", { label: title }, drills.map(option))));
}

function rename({ id, name }) {
  const input = html("input", { value: name, maxlength: 30, required: "", "aria-label": "Name" });
  const onsubmit = async (event) => {
    event.preventDefault();
    closeDialogs();
    await post(`/api/children/${id}`, { name: input.value });
    show();
  };
  showDialog("Change the name", html("form", { class: "stack", onsubmit }, input, html("button", { class: "primary" }, "Save")));
}

function report(child, { weeks, mix_ups, answers }) {
  const erase = () => askToDelete("Delete this profile?", `${child.name}'s stars and answers go too.`, `/api/children/${child.id}`, show);
  return [
    html(
      "div",
      { class: "row" },
      html("h2", {}, html("bdi", {}, child.name), " ", html("small", {}, counted(child.stars, "star"))),
      drillMenu(answers),
      button("Rename", () => rename(child)),
      html("a", { class: "button", href: `/api/children/${child.id}.json`, download: "" }, "Export"),
      button("Delete", erase),
    ),
    weeks.length ? html("div", { class: "charts" }, CHARTS.map((each) => chart(each, weeks))) : html("p", { class: "warning" }, "No answers yet. Play a round on the Train page, and the charts begin."),
    html("h3", {}, "Most often confused"),
    mix_ups.length ? html("ul", { class: "mix-ups" }, mix_ups.map(mixUp)) : html("p", { class: "soft" }, "Two cards that were taken for each other will show here."),
  ];
}

async function show() {
  const { children = [], error } = await quietly("/api/children");
  const child = children.find(({ id }) => `#${id}` === location.hash) ?? children[0];
  const progress = child && (await quietly(`/api/children/${child.id}/progress?drill=${drill}`));
  showTrouble(error ?? progress?.error);
  byId("none").hidden = Boolean(child || error);
  byId("roster").hidden = !child;
  fill(byId("roster"), children.map((each) => html("a", { class: "button", href: `#${each.id}`, "aria-current": String(each === child) }, avatar(each), html("bdi", {}, each.name))));
  const focused = document.activeElement.matches("select");
  fill(byId("report"), child && !progress.error && report(child, progress));
  if (focused) byId("report").querySelector("select")?.focus();
}

byId("import").addEventListener("click", () => byId("profile").click());
byId("profile").addEventListener("change", async ({ target }) => {
  const child = await upload("/api/children/import", target, target.files[0]);
  target.value = "";
  if (child?.id) location.hash = child.id;
  show();
});
addEventListener("hashchange", show);
offerUndo(show);
show();

// Deleting: a sum that a young child cannot do comes first, and an Undo bar stays for a while after.
import { closeDialogs, showDialog } from "./dialog.js";
import { answers, button, html, isHost, redrawn, setText } from "./dom.js";
import { keepAsking, post, remove } from "./requests.js";

const between = (least, most) => least + Math.floor(Math.random() * (most - least + 1));
let showUndo = () => {};

/** `deleted` is given the server's answer. */
export function askToDelete(title, words, path, deleted) {
  const [sum, verdict] = [html("strong", {}), html("p", { role: "status" })];
  const input = html("input", { inputmode: "numeric", autocomplete: "off", required: "", autofocus: "" });
  let product;
  const pose = () => {
    const [one, other] = [between(13, 19), between(6, 9)];
    product = one * other;
    setText(sum, `For grown-ups: what is ${one} × ${other}?`);
    input.value = "";
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (Number(input.value) !== product) {
      setText(verdict, "That is not it, so nothing was deleted. Ask a grown-up.");
      return pose();
    }
    closeDialogs();
    const answer = await remove(path);
    showUndo();
    deleted(answer);
  };
  pose();
  const choices = answers(button("No, keep", () => dialog.close()), html("button", { class: "primary" }, "Delete"));
  const dialog = showDialog(title, html("form", { class: "stack", onsubmit }, html("p", {}, `${words} You can undo it for a minute.`), html("label", { class: "stack" }, sum, input), verdict, choices));
}

/** For a page that deletes. `restored` is called after an undo. */
export function offerUndo(restored) {
  if (!isHost) return;
  const bar = html("div", { id: "undo", role: "status" });
  const draw = redrawn(bar);
  const undo = async (id) => {
    await post(`/api/deleted/${id}/undo`);
    showUndo();
    restored();
  };
  const line = ({ id, what }) => html("p", { class: "row spread" }, html("bdi", {}, `${what} was deleted.`), button("Undo", () => undo(id), { class: "primary" }));
  document.querySelector("main").append(bar);
  showUndo = keepAsking("/api/deleted", ({ deleted = [] }) => draw(deleted.map(({ id }) => id), () => deleted.map(line)));
}

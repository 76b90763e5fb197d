// Files that are chosen by an <input type="file">, whose id is the form field and whose data-most-mb is the limit.
import { showRefusal } from "./alerts.js";
import { command } from "./commands.js";
import { _ } from "./i18n.js";

/** Calls `take` with each file that is chosen, even the same one again. */
export function onFileChosen(input, take) {
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (file) take(file);
  });
}

/** Sends the file as a command, unless it is too large. */
export async function upload(path, input, file) {
  const megabytes = Number(input.dataset.mostMb);
  if (file.size > megabytes * 1e6) {
    const error = _("{name}: the file is larger than {megabytes} MB", { name: file.name, megabytes });
    showRefusal(error);
    return { error };
  }
  const form = new FormData();
  form.append(input.id, file);
  return await command(path, form, { slow: true, key: `${file.name} ${file.size} ${file.lastModified}` });
}

// Marks the texts that people see or hear, for gettext. There is no catalogue yet, so they stay English.
// Babel finds a text only if it is a string literal, in a call that is inside neither another such call nor a `${}`.

/** Fills in the message's {placeholders}. Returns a string, or a list of children if any value is an element. */
export function _(message, values = {}) {
  const parts = message.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? values[part] : part));
  return parts.some((part) => part instanceof Node) ? parts : parts.join("");
}

/** As `_`, in the form that suits `count`, which also fills {count} unless `values` has its own. */
export function ngettext(one, many, count, values) {
  return _(count === 1 ? one : many, { count, ...values });
}

/** Joins whole sentences, leaving out any that is false or empty. */
export const sentences = (...all) => all.filter(Boolean).join(" ");

/** Joins items as in "A, B, and C". With "en-GB", the last comma is left out. */
export const listed = (items, locale = "en") => new Intl.ListFormat(locale).format(items);

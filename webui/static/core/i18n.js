// Puts the texts that people see or hear into the page's language, from the catalogue that came with the page.
// Babel finds a text only if it is a string literal, in a call that is inside neither another such call nor a `${}`.
const TEXTS = new Map(Object.entries(JSON.parse(document.getElementById("texts").textContent)));

export const language = document.documentElement.lang;

/** The device's own variety of that language, which decides how dates are written and which voice speaks. */
export const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;

const PLURALS = new Intl.PluralRules(language);
const TENTHS = new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** Returns an address at which the server answers in the page's language. Without this, it answers in English. */
export function inLanguage(path) {
  return language === "en" ? path : `${path}${path.includes("?") ? "&" : "?"}language=${language}`;
}

/** Returns a name as it is shown. Only those that tableref gave, such as "The team" and "Team Fox", are translated. */
export function shownName(name) {
  const [, word, rest] = /^(\S+) (.+)$/.exec(name) ?? [];
  const pattern = TEXTS.get(`default name|${word} {name}`);
  return pattern?.split("{name}").join(rest) ?? TEXTS.get(`default name|${name}`) ?? name;
}

function filled(text, values = {}) {
  const value = (name) => (typeof values[name] === "string" ? shownName(values[name]) : values[name]);
  const parts = text.split(/\{(\w+)(?::\w+)?\}/).map((part, index) => (index % 2 ? value(part) : part));
  return parts.some((part) => part instanceof Node) ? parts : parts.join("");
}

/** Fills in the message's {placeholders}. Returns a string, or a list of children if any value is an element. */
export function _(message, values) {
  const text = TEXTS.get(message) ?? message;
  return filled(text.one ?? text, values); // elsewhere it may be the singular of a plural
}

/** As `_`, for a message that is translated in another way within its `context`. */
export const pgettext = (context, message, values) => filled(TEXTS.get(`${context}|${message}`) ?? message, values);

/** As `_`, in the form that suits `count`, which also fills {count} unless `values` has its own. */
export function ngettext(one, many, count, values) {
  const forms = TEXTS.get(one) ?? { one, other: many };
  return filled(forms[PLURALS.select(count)] ?? forms.other, { count, ...values });
}

/** Returns a number to one decimal place. */
export const tenths = (number) => TENTHS.format(number);

/** Joins whole sentences, leaving out any that is false or empty. */
export const sentences = (...all) => all.filter(Boolean).join(" ");

/** Joins items as in "A, B and C". */
export function listed(items) {
  const others = items.map(shownName);
  const last = others.pop() ?? "";
  return others.length ? _("{others} and {last}", { others: others.join(", "), last }) : last;
}

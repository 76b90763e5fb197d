// Holds the big screen's styles and scripts to the oldest browser that it supports, by MDN's compatibility data.
// A newer feature passes where it degrades: within @supports, or called with ?.
// Usage: node oldest-browser.mjs FOLDER_WITH_NODE_MODULES WEBUI_FOLDER
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";

const CHROMIUM = 87; // as in the smart TVs of about 2022
const ECMASCRIPT = 2021;
const [modules, webui] = process.argv.slice(2).map((path) => resolve(path));
const require = createRequire(join(modules, "index.js"));
const [data, css, acorn, walk] = ["@mdn/browser-compat-data", "css-tree", "acorn", "acorn-walk"].map(require);
const faults = [];

function isTooNew(feature) {
  if (!feature?.__compat) return false;
  const plain = [feature.__compat.support.chrome].flat().filter((each) => !(each.prefix || each.flags || each.alternative_name));
  return !plain.some(({ version_added: since }) => since && Number.parseFloat(since.replace("≤", "")) <= CHROMIUM);
}

const UNITS = [
  [/^cq/, data.css.types.length.container_query_length_units],
  [/^dv/, data.css.types.length.viewport_percentage_units_dynamic],
  [/^[sl]v/, data.css.types.length.viewport_percentage_units_small],
  [/^r?lh$/, data.css.types.length.lh],
];
const cssFunction = (name) => data.css.types[name] ?? data.css.types.color[name] ?? data.css.types.gradient[name];

/** The feature that a node of a style sheet uses, if MDN lists one. */
function cssFeature(node, declaration) {
  const property = data.css.properties[declaration?.property];
  if (node.type === "Declaration") return data.css.properties[node.property];
  if (node.type === "Atrule") return data.css["at-rules"][node.name];
  if (node.type === "NestingSelector") return data.css.selectors.nesting;
  if (node.type === "FeatureRange") return data.css["at-rules"].media.range_syntax;
  if (node.name === "not" && node.children?.first.children.size > 1) return data.css.selectors.not.selector_list;
  if (node.type.startsWith("Pseudo")) return data.css.selectors[node.name];
  if (node.type === "Dimension") return UNITS.find(([pattern]) => pattern.test(node.unit))?.[1];
  if (node.type === "Function") return cssFunction(node.name);
  if (node.type === "Identifier" && node.name === "safe") return property?.flex_context?.safe_unsafe;
  return node.type === "Identifier" ? property?.[node.name] : undefined;
}

function lintSheet(path) {
  css.walk(css.parse(readFileSync(path, "utf8"), { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return css.walk.skip;
    if (isTooNew(cssFeature(node, this.declaration))) faults.push([path, node.loc.start.line, css.generate(node).slice(0, 50)]);
  });
}

const owners = { ...data.api, ...data.javascript.builtins, ...data.javascript.builtins.Intl };

/** A receiver's type is not known, so a method is too new only if it is so on every type that has it. */
function isNewCall({ type, name, object, property }) {
  if (type === "Identifier") return isTooNew(/^[A-Z]/.test(name) ? owners[name] : data.api[name]);
  if (type !== "MemberExpression") return false;
  const types = Object.hasOwn(owners, object.name ?? "") ? [owners[object.name]] : Object.values(owners);
  const methods = types.map((each) => each[`${property.name}_static`] ?? each[property.name]).filter((each) => each?.__compat);
  return methods.length > 0 && methods.every(isTooNew);
}

/** Returns the scripts that it imports. */
function lintScript(path) {
  const source = readFileSync(path, "utf8");
  let tree;
  try {
    tree = acorn.parse(source, { ecmaVersion: ECMASCRIPT, sourceType: "module", locations: true });
  } catch (error) {
    faults.push([path, error.loc.line, `syntax after ES${ECMASCRIPT}`]);
    return [];
  }
  const call = ({ callee, optional, loc }) => !optional && isNewCall(callee) && faults.push([path, loc.start.line, source.slice(callee.start, callee.end)]);
  walk.simple(tree, { CallExpression: call, NewExpression: call });
  return tree.body.filter((node) => node.source).map((node) => resolve(dirname(path), node.source.value));
}

// The templates name the page's sheets and scripts in their `set` and `for` tags.
const templates = ["base", "screen"].map((name) => readFileSync(join(webui, "templates", `${name}.html`), "utf8")).join("");
const named = (tags, suffix) => [...templates.matchAll(tags)].flatMap(([, names]) => names.match(/(?<=")[\w/-]+(?=")/g)).map((name) => join(webui, "static", name + suffix));
const sheets = named(/(?:for sheet in|set sheets =) (\[.*?\])/g, ".css");
const scripts = new Set(named(/(?:for module in|set script =) (\[.*?\]|".*?")/g, ".js"));
// The page itself loads these parts of every game.
for (const game of readdirSync(join(webui, "static", "games"), { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
  const folder = join(webui, "static", "games", game.name);
  sheets.push(join(folder, "table.css"));
  scripts.add(join(folder, "game.js")).add(join(folder, "table.js"));
}
for (const sheet of sheets) lintSheet(sheet);
for (const script of scripts) for (const imported of lintScript(script)) scripts.add(imported);
for (const [path, line, what] of faults) console.error(`${relative(".", path)}:${line}: Chromium ${CHROMIUM} lacks ${what}`);
console.log(`Held ${sheets.length} style sheets and ${scripts.size} scripts of the big screen to Chromium ${CHROMIUM}.`);
process.exitCode = faults.length ? 1 : 0;

// An invitation for a phone or a TV: its code, the way past the browser's warning, and what to try if it fails.
import { button, html, redrawn, svg } from "../core/dom.js";
import { keepAsking } from "../core/requests.js";

const BORDER = 4;
const PATIENCE_MS = 45000;
const LAST_STEP = {
  camera: ["Tap Allow.", "The phone is now the camera. Leave that page open, and plug in its charger."],
  player: ["Tap your name.", "Everyone can scan this same code."],
  screen: ["Type the number.", "Or join the TV to this laptop by cable, and open Big screen on the Table page."],
};
const WARNINGS = [
  ["iPhone", "Show Details", "visit this website", "Visit Website"],
  ["Android", "Advanced", "Proceed"],
  ["Firefox", "Advanced", "Accept the Risk"],
];
const CURES = [
  ["Same Wi-Fi.", "The phone must be on the laptop's network, and not on mobile data or a VPN."],
  ["Guest Wi-Fi", "in homes, schools and hotels keeps devices apart. Use the main network, or one of the next two."],
  ["A hotspot.", "Turn on the phone's personal hotspot, and join the laptop to it. The code here changes by itself."],
  ["USB.", "Plug the phone in, and turn on USB tethering (Android) or Personal Hotspot (iPhone). This is the steadiest."],
  ["Windows' firewall.", "Windows calls a new network Public, and may shut phones out of it. In Settings, Network & internet, Wi-Fi, open your network and choose Private. Then in Windows Security, Firewall, Allow an app, tick Private for Python."],
  ["A Mac's firewall.", "In System Settings, Network, Firewall, Options, let Python accept incoming connections."],
];

function qrCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * BORDER;
  return svg("svg", { class: "qr", viewBox: `${-BORDER} ${-BORDER} ${side} ${side}`, role: "img", "aria-label": "The code to scan" }, svg("path", { d: squares.join("") }));
}

function steps(role) {
  const step = (title, ...more) => html("li", {}, html("div", {}, html("strong", {}, title), " ", more));
  const way = ([phone, ...taps]) => html("p", {}, `${phone}: `, taps.map((tap, index) => [index > 0 && " › ", html("kbd", {}, tap)]));
  return html(
    "ol",
    {},
    role === "screen" ? step("Open the address", "in the TV's browser, with its https://.") : step("Scan the code", "with the phone's camera app."),
    step("It warns that the page is not private.", "That is only because this laptop made its own certificate.", html("div", { class: "ways" }, WARNINGS.map(way))),
    step(...LAST_STEP[role]),
  );
}

/** Fills `holder`, and keeps the code fresh until the function that it returns is called. */
export function invite(holder, role) {
  const code = html("div", { class: "code" });
  const cures = html("details", {}, html("summary", {}, "It does not connect?"), html("ul", {}, CURES.map(([title, words]) => html("li", {}, html("strong", {}, title), ` ${words}`))));
  const [showCode, stop] = [redrawn(code), new AbortController()];
  let way = 0;
  const show = ({ code: digits, ways, error }) => {
    const shown = ways?.[way % ways.length];
    cures.open ||= Boolean(error);
    showCode([error, shown], () =>
      error
        ? html("p", { class: "warning" }, error)
        : [
            qrCode(shown.qr),
            html("p", {}, html("span", { class: "url" }, shown.url), html("strong", { class: "digits" }, digits.replace(/.{4}/, "$& "))),
            ways.length > 1 && button("Try another address", () => refresh(way++)),
          ],
    );
  };
  const refresh = keepAsking(`/api/invitations/${role}`, show, { method: "POST", signal: stop.signal });
  const patience = setTimeout(() => cures.setAttribute("open", ""), PATIENCE_MS);
  holder.replaceChildren(html("div", { class: "pairing panel" }, code, steps(role), cures));
  return () => {
    stop.abort();
    clearTimeout(patience);
    holder.replaceChildren();
  };
}

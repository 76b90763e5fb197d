// An invitation for a phone or a TV: its code, the way past the browser's warning, and what to try if it fails.
import { command } from "../core/commands.js";
import { button, fill, html, listItems, svg } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { renderer } from "../core/redraw.js";
import { poll } from "../core/requests.js";

const QUIET_ZONE = 4;
const PATIENCE_MS = 45000; // until the remedies open by themselves
// In each of these, <angle brackets> mark what is bold.
const LAST_STEPS = {
  camera: _("<Tap Allow.> The phone is now the camera. Leave that page open, and plug in its charger."),
  player: _("<Tap your name.> Everyone can scan this same code."),
  screen: _("<Type the number.> Or join the TV to this laptop by cable, and open Big screen in the menu."),
};
const REMEDIES = [
  _("<Same Wi-Fi.> The phone must be on the laptop's network, and not on mobile data or a VPN."),
  _("<Guest Wi-Fi> in homes, schools and hotels keeps devices apart. Use the main network, or one of the next two."),
  _("<A hotspot.> Turn on the phone's personal hotspot, and join the laptop to it. The code here changes by itself."),
  _(
    "<USB.> Plug the phone in, and turn on USB tethering (Android) or Personal Hotspot (iPhone). This is the steadiest.",
  ),
  _(
    "<Windows' firewall.> Windows calls a new network Public, and may shut phones out of it. In Settings, Network & internet, Wi-Fi, open your network and choose Private. Then in Windows Security, Firewall, Allow an app, tick Private for Python.",
  ),
  _("<A Mac's firewall.> In System Settings, Network, Firewall, Options, let Python accept incoming connections."),
];
const TAPS_PAST_WARNING = {
  iPhone: [_("Show Details"), _("visit this website"), _("Visit Website")],
  Android: [_("Advanced"), _("Proceed")],
  Firefox: [_("Advanced"), _("Accept the Risk")],
};

const withBold = (text) => text.split(/[<>]/).map((part, index) => (index % 2 ? html("strong", {}, part) : part));

function qrCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": _("The code to scan") },
    svg("path", { d: squares.join("") }),
  );
}

function steps(role) {
  const step = (text, more) => html("li", {}, html("div", {}, withBold(text), more));
  const way = ([browser, taps]) =>
    html(
      "p",
      {},
      `${browser}: `,
      taps.map((tap, index) => [index > 0 && " › ", html("kbd", {}, tap)]),
    );
  const ways = html("div", { class: "ways" }, Object.entries(TAPS_PAST_WARNING).map(way));
  return html(
    "ol",
    {},
    step(
      role === "screen"
        ? _("<Open the address> in the TV's browser, with its https://.")
        : _("<Scan the code> with the phone's camera app."),
    ),
    step(
      _("<It warns that the page is not private.> That is only because this laptop made its own certificate."),
      ways,
    ),
    step(LAST_STEPS[role]),
  );
}

/** Pairing never turns the camera on, so this says why the phone does not film, and offers to. */
function cameraOffNotice(turnOn) {
  return html(
    "div",
    { class: "warning row spread" },
    html("p", {}, withBold(_("<The phone is paired.> It films nothing yet, because the camera is off."))),
    button(_("Turn it on, and use this phone"), turnOn, { class: "primary" }),
  );
}

/** Fills `holder`, and keeps the code fresh until the function that it returns is called. */
export function showInvitation(holder, role) {
  const code = html("div", { class: "code" });
  const items = listItems(REMEDIES.map(withBold));
  const remedies = html("details", {}, html("summary", {}, _("It does not connect?")), html("ul", {}, items));
  const notice = html("div", { role: "status" });
  const renderCode = renderer(code);
  const renderNotice = renderer(notice);
  const stop = new AbortController();
  let addressIndex = 0;
  const tryAnother = () => {
    addressIndex++;
    refresh();
  };
  const show = ({ code: digits, ways, waiting, error }) => {
    const way = ways?.[addressIndex % ways.length];
    const turnOn = () => command(`/api/phones/${waiting}/choose`).then(refresh);
    renderNotice([waiting], () => waiting && cameraOffNotice(turnOn));
    remedies.open = !waiting && (remedies.open || Boolean(error));
    renderCode([error, way], () => {
      if (error) return html("p", { class: "warning" }, error);
      return [
        qrCode(way.qr),
        html(
          "p",
          {},
          html("span", { class: "url" }, way.url),
          html("strong", { class: "digits" }, digits.replace(/.{4}/, "$& ")),
        ),
        ways.length > 1 && button(_("Try another address"), tryAnother),
      ];
    });
  };
  const refresh = poll(() => command(`/api/invitations/${role}`, {}, { background: true }), show, stop.signal);
  const patience = setTimeout(() => remedies.setAttribute("open", ""), PATIENCE_MS);
  fill(holder, html("div", { class: "pairing panel" }, notice, code, steps(role), remedies));
  return () => {
    stop.abort();
    clearTimeout(patience);
    fill(holder);
  };
}

// Taking seats, on any screen: by reaching in when called, or by confirming where the names stand.
import { command } from "../core/commands.js";
import { button, buttonRow } from "../core/dom.js";
import { _ } from "../core/i18n.js";

export const sendSeats = (seats, ready) =>
  command("/api/referee/seats", {
    ready,
    seats: seats.map(({ name, clock, pile, area }) => ({ name, clock, pile, area })),
  });

/** Returns the `headline` and `reason` that say what to do. */
export function seatingWords({ calling, starting }) {
  if (calling) {
    return {
      headline: _("{name}, put both hands on the middle of the table!", { name: calling }),
      reason: _("That shows me where you sit."),
    };
  }
  if (starting) return { headline: _("Hands off, and play!"), reason: _("I begin once the table is clear.") };
  return { headline: _("Deal the cards"), reason: _("Then start, if each name is by its player.") };
}

export function seatingButtons({ seats, calling, starting }) {
  if (calling || starting) return buttonRow(button(_("Skip this"), () => sendSeats(seats, false)));
  return buttonRow(
    button(_("Start refereeing"), () => sendSeats(seats, true), { class: "primary big" }),
    button(_("Reach in when called"), () => command("/api/referee/seats/call", { then_start: true })),
  );
}

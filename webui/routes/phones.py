"""Phones: turning them on, pairing them, and what a camera's or a player's phone sends."""

import secrets
from importlib.resources import files
from typing import Annotated, Any

import segno
from flask import Blueprint, Response, abort, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Meta

from referee.core.messages import Message, default_name, message_of
from referee.core.names import LONGEST_NAME
from referee.observation.observation import Need
from tabletop.capture.source_manager import SourceManager
from tabletop.storage.pairings import PAIRING_LASTS, Pairing, PairingError, PairingStore, Role, TooManyTries
from tabletop.storage.settings_file import SettingsError
from tabletop.storage.table_settings import HintsAfter
from tabletop.views.setup import SetupView
from tabletop.views.table import TableView
from tabletop.wording import fields_of
from webui.auth.lan import Lan
from webui.auth.permissions import COOKIE, HOME, current_permission
from webui.routes.bodies import RequestBody, read_body

_DEVICES = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "TV": "TV",
    "Android": default_name("Android phone"),
    "CrOS": "Chromebook",
}
_NOT_PAIRED = Message("This phone is not paired. On the laptop, open Set-up and then Phones, and scan its code.")


class _SwitchBody(RequestBody):
    """Whether phones are on, now and after a restart."""

    on: bool
    on_at_start: bool | None = None


class _HintsBody(RequestBody):
    """A phone's private hints."""

    hints_after_s: HintsAfter


class _PlayerBody(RequestBody):
    """Whose phone it is."""

    player: Annotated[str, Meta(max_length=LONGEST_NAME)] | None


def phone_routes(
    pairings: PairingStore, sources: SourceManager, table: TableView, setup: SetupView, lan: Lan
) -> Blueprint:
    routes = Blueprint("phones", __name__)

    def known(pairing_id: str) -> Pairing:
        return next((each for each in pairings.all if each.id == pairing_id), None) or abort(
            404, Message("It is not paired.")
        )

    def paired() -> Pairing:
        return current_permission().pairing() or abort(
            409, Message("That is for a phone. Pair one under Set-up, Phones.")
        )

    def described(pairing: Pairing) -> dict[str, Any]:
        fields = fields_of(pairing, "id", "role", "device", "player", "hints_after_s")
        return {**fields, "here": pairings.is_here(pairing), "chosen": pairing.id == sources.phone}

    @routes.get("/phones")
    def page() -> str:
        return render_template("phones.html")

    @routes.get("/api/phones")
    def state() -> Response:
        return jsonify(
            on=lan.on,
            on_at_start=pairings.current.on_at_start,
            urls=lan.urls,
            problem=lan.problem or pairings.problem,
            guests=[described(pairing) for pairing in pairings.all],
        )

    @routes.post("/api/phones")
    def switch() -> Response:
        asked = read_body(_SwitchBody)
        if not asked.on:
            pairings.withdraw_codes()
        lan.switch(on=asked.on)
        if not asked.on or asked.on_at_start is not None:  # what the host turns off stays off
            pairings.set_on_at_start(on=asked.on and bool(asked.on_at_start))
        return state()

    @routes.post("/api/invitations/<any(camera, player, screen):role>")
    def invite(role: Role) -> Response:
        urls = lan.urls or abort(409, lan.problem or Message("Turn phones on first."))
        code = pairings.invite(role)
        ways = [{"url": url, "qr": _qr(f"{url}/join?code={code}")} for url in urls]
        waiting = (each.id for each in pairings.all if each.id == sources.waiting_phone and pairings.is_here(each))
        return jsonify(code=code, ways=ways, waiting=next(waiting, None) if role == "camera" else None)

    @routes.post("/api/phones/<pairing_id>")
    def set_hints(pairing_id: str) -> ResponseReturnValue:
        after_s = read_body(_HintsBody).hints_after_s
        pairings.update_one(known(pairing_id).id, hints_after_s=after_s)
        return "", 204

    @routes.post("/api/phones/<pairing_id>/choose")
    def choose(pairing_id: str) -> ResponseReturnValue:
        if known(pairing_id).role != "camera":
            abort(409, Message("That phone was not paired as a camera. Scan the camera's code with it."))
        sources.choose_phone(pairing_id)
        return "", 202

    @routes.delete("/api/phones/<pairing_id>")
    def revoke(pairing_id: str) -> ResponseReturnValue:
        try:
            pairings.revoke(known(pairing_id).id)
        finally:  # it is removed even if that cannot be stored
            sources.forget_phone_unless(pairings.camera_ids)
        return "", 204

    @routes.get("/join")
    def join() -> ResponseReturnValue:
        code = request.args.get("code")
        pairing = current_permission().pairing()
        if current_permission().is_host:
            return redirect("/phones")
        if not code:
            return redirect(HOME[pairing.role]) if pairing else _locked(None, 401)
        device = next(
            (name for sign, name in _DEVICES.items() if sign in request.user_agent.string), default_name("Browser")
        )
        try:
            pairing, token = pairings.pair(code, request.remote_addr or "", device, pairing)
            if pairing.role == "camera":  # the host showed that code for this very purpose
                sources.choose_phone(pairing.id, by_host=False)
            else:  # it may have been the camera until now
                sources.forget_phone_unless(pairings.camera_ids)
        except (PairingError, SettingsError) as refusal:
            if pairing:
                return redirect(HOME[pairing.role])
            return _locked(message_of(refusal), 429 if isinstance(refusal, TooManyTries) else 401)
        response = redirect(HOME[pairing.role])
        response.set_cookie(COOKIE, token, PAIRING_LASTS, secure=True, httponly=True, samesite="Lax")
        return response

    @routes.get("/camera")
    def camera() -> ResponseReturnValue:
        return redirect("/phones#camera") if current_permission().is_host else render_template("camera.html")

    @routes.post("/api/frames")
    def frames() -> Response:
        wanted = sources.deliver(paired().id, request.args.get("clock", ""), request.get_data())
        checks = setup.state()["checks"] if wanted and "advise" in request.args else None
        held = sorted(sources.active.controls.held) if wanted else []
        slaps = Need.SLAPS in engine.snapshot.needs if (engine := sources.engine) else None
        return jsonify(wanted=wanted, off=sources.off, checks=checks, held=held, slaps=slaps)

    @routes.get("/remote")
    def remote() -> str:
        return render_template("remote.html")

    @routes.get("/api/remote")
    def remote_state() -> Response:
        return jsonify(table.remote_state(current_permission().pairing()))

    @routes.post("/api/remote")
    def pick_player() -> ResponseReturnValue:
        player = read_body(_PlayerBody).player
        pairings.update_one(paired().id, player=player)
        return "", 204

    return routes


def _qr(text: str) -> list[str]:
    """Return a QR code as a row of 0 and 1 for each line, without the border."""
    return ["".join(map(str, row)) for row in segno.make_qr(text, error="m").matrix]


def _locked(refusal: Message | None, status: int) -> Response:
    """Return the page that asks for a code. It stands alone, since not even a style sheet is served without a token."""
    if "text/html" not in request.accept_mimetypes.values():
        return make_response(jsonify(error=refusal or _NOT_PAIRED), status)
    nonce = secrets.token_urlsafe(16)
    styles = files("webui").joinpath("static/base.css").read_text(encoding="utf-8")
    response = make_response(render_template("locked.html", refusal=refusal, nonce=nonce, styles=styles), status)
    response.headers["Content-Security-Policy"] = (
        f"default-src 'none'; style-src 'nonce-{nonce}'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    return response

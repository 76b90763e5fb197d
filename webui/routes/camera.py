"""Choosing a source, the guided set-up, and the privacy switches."""

from pathlib import Path
from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct
from msgspec.structs import replace

from referee.core.words import listed
from tabletop.capture.source_manager import DEMOS, Framing, PhotoError, SourceManager
from tabletop.desktop.shortcut import ShortcutError, make_shortcut
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.views.setup import SetupView
from webui.auth.lan import Lan
from webui.routes.bodies import read_body
from webui.routes.refusals import refusing


class _Source(Struct, forbid_unknown_fields=True):
    source: Annotated[str, Meta(min_length=1, max_length=2000, pattern=r"\A[^\x00]*\Z")]


class _Framing(Struct, forbid_unknown_fields=True):
    framing: Framing


class _Privacy(Struct, forbid_unknown_fields=True):
    store_pictures: bool


def camera_routes(
    sources: SourceManager, setup: SetupView, camera: CameraSettingsFile, folder: Path, lan: Lan | None
) -> Blueprint:
    routes = refusing(Blueprint("camera", __name__))

    @routes.get("/setup")
    def page() -> str:
        return render_template("setup.html")

    @routes.get("/privacy")
    def privacy_page() -> str:
        return render_template("privacy.html")

    @routes.post("/api/source/<any(camera, demo):kind>")
    def switch_source(kind: str) -> ResponseReturnValue:
        if (game := request.args.get("game")) not in (None, *DEMOS):
            abort(404, f'There is no demo of "{game}". Choose {listed(DEMOS, "or")}.')
        if kind == "demo":
            sources.show_demo(game)
        else:
            sources.show_camera()
        return "", 202

    @routes.post("/api/source/photo")
    def upload_photo() -> ResponseReturnValue:
        upload = request.files.get("photo") or abort(400, 'Send the photo as the form field "photo".')
        name = upload.filename or "photo"
        try:
            sources.show_photo(name, upload.read())
        except PhotoError as error:
            abort(400, f"{name}: {error}")
        return "", 202

    @routes.post("/api/source")
    def choose() -> ResponseReturnValue:
        sources.choose(read_body(_Source).source)
        return "", 202

    @routes.post("/api/source/off")
    def off() -> ResponseReturnValue:
        sources.switch_off()
        return "", 204

    @routes.post("/api/source/on")
    def on() -> ResponseReturnValue:
        sources.switch_on()
        return "", 202

    @routes.get("/api/setup")
    def state() -> Response:
        return jsonify(setup.state())

    @routes.post("/api/setup/previews")
    def look_for_cameras() -> ResponseReturnValue:
        if sources.camera_disabled:
            abort(409, "The camera is off. Turn it on first.")
        sources.previews.ask()
        return "", 202

    @routes.get("/api/setup/previews/<int:number>.jpg")
    def preview(number: int) -> Response:
        found = next((each for device, each in sources.previews.found.items() if device.number == number), None)
        return Response(found if isinstance(found, bytes) else abort(404, "It has no preview."), mimetype="image/jpeg")

    @routes.post("/api/setup/framing")
    def frame() -> ResponseReturnValue:
        sources.reframe(read_body(_Framing).framing)
        return "", 204

    @routes.post("/api/setup/done")
    def done() -> ResponseReturnValue:
        sources.previews.forget()
        camera.change(lambda old: replace(old, set_up=True))
        return "", 204

    @routes.post("/api/setup/shortcut")
    def shortcut() -> Response:
        try:
            return jsonify(path=str(make_shortcut(folder)))
        except ShortcutError as error:
            abort(409, str(error))

    @routes.get("/api/privacy")
    def privacy() -> Response:
        source = sources.state()[1]
        return jsonify(
            off=sources.off,
            filming=source["status"] == "live" and source["kind"] in ("camera", "stream", "phone"),
            framed=sources.outlined,
            phones=bool(lan and lan.on),
            store_pictures=camera.current.store_pictures,
            problem=camera.problem,
        )

    @routes.post("/api/privacy")
    def set_privacy() -> ResponseReturnValue:
        store = read_body(_Privacy).store_pictures
        camera.change(lambda old: replace(old, store_pictures=store), regardless=True)
        return "", 204

    return routes

"""Choosing a source, the guided set-up, and the privacy switches."""

from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from referee.core.messages import Message, any_of
from tabletop.capture.source_manager import DEMOS, Framing, SourceManager
from tabletop.desktop.shortcut import make_shortcut
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.views.setup import SetupView
from webui.auth.lan import Lan
from webui.routes.bodies import RequestBody, read_body, take_photo
from webui.routes.responses import jpeg_response

_LONGEST_ADDRESS = 2000  # letters


class _SourceBody(RequestBody):
    """A camera, a stream or a file to show."""

    source: str


class _FramingBody(RequestBody):
    """How to turn and outline the source on show."""

    framing: Framing


class _PrivacyBody(RequestBody):
    """The switch "Store no pictures"."""

    store_pictures: bool


def camera_routes(
    sources: SourceManager, setup: SetupView, camera: CameraSettingsFile, folder: Path, lan: Lan
) -> Blueprint:
    routes = Blueprint("camera", __name__)
    routes.add_url_rule("/api/setup", "state", setup.state)
    previews = sources.runner.previews

    @routes.get("/setup")
    def page() -> str:
        return render_template("setup.html")

    @routes.get("/privacy")
    def privacy_page() -> str:
        return render_template("privacy.html")

    @routes.post("/api/source/<any(camera, demo):kind>")
    def switch_source(kind: str) -> ResponseReturnValue:
        if (game := request.args.get("game")) not in (None, *DEMOS):
            abort(404, Message('There is no demo of "{game}". Choose {games}.', game=game, games=any_of(DEMOS)))
        if kind == "demo":
            sources.show_demo(game)
        else:
            sources.show_camera()
        return "", 202

    @routes.post("/api/source/photo")
    def upload_photo() -> ResponseReturnValue:
        take_photo(sources.show_photo)
        return "", 202

    @routes.post("/api/source")
    def choose() -> ResponseReturnValue:
        address = read_body(_SourceBody).source
        if not address.strip():
            abort(400, Message("Type the camera's address first, or the path of a video or a photo."))
        if len(address) > _LONGEST_ADDRESS or "\0" in address:
            abort(400, Message("That is neither a camera's address nor a file's path."))
        sources.choose(address)
        return "", 202

    @routes.post("/api/source/off")
    def off() -> ResponseReturnValue:
        sources.switch_off()
        return "", 204

    @routes.post("/api/source/on")
    def on() -> ResponseReturnValue:
        sources.switch_on()
        return "", 202

    @routes.post("/api/setup/previews")
    def look_for_cameras() -> ResponseReturnValue:
        if camera.current.off:
            abort(409, Message("The camera is off. Turn it on first."))
        previews.wanted = True
        return "", 202

    @routes.get("/api/setup/previews/<int:number>.jpg")
    def preview(number: int) -> Response:
        found = next((each for device, each in previews.found.items() if device.number == number), None)
        return jpeg_response(found, Message("It has no preview."))

    @routes.post("/api/setup/framing")
    def frame() -> ResponseReturnValue:
        sources.reframe(read_body(_FramingBody).framing)
        return "", 204

    @routes.post("/api/setup/done")
    def done() -> ResponseReturnValue:
        previews.clear()
        camera.update(set_up=True)
        return "", 204

    @routes.post("/api/setup/shortcut")
    def shortcut() -> Response:
        return jsonify(path=str(make_shortcut(folder)))

    @routes.get("/api/privacy")
    def privacy() -> Response:
        source = sources.state()[1]
        return jsonify(
            off=sources.off,
            filming=source["status"] == "live" and source["kind"] in ("camera", "stream", "phone"),
            framed=sources.outlined,
            phones=lan.on,
            store_pictures=camera.current.store_pictures,
            problem=camera.problem,
        )

    @routes.post("/api/privacy")
    def set_privacy() -> ResponseReturnValue:
        camera.update(store_pictures=read_body(_PrivacyBody).store_pictures, regardless=True)
        return "", 204

    return routes

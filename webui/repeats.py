"""A command that is sent again with the same `X-Request-Id` gets its first answer, and is not carried out twice."""

from concurrent.futures import Future

from flask import Flask, Response, g, request

_KEPT = 200  # answers: fewer would let a slow repeat act again on a busy table


def answer_repeats_once(app: Flask) -> None:
    answers: dict[tuple[str, ...], Future[Response]] = {}

    @app.before_request
    def repeat() -> Response | None:
        if request.method == "GET" or not (request_id := request.headers.get("X-Request-Id")):
            return None
        answer = Future[Response]()
        key = request_id, request.method, request.path, request.headers.get("Cookie", "")
        if (first := answers.setdefault(key, answer)) is not answer:
            return first.result()
        g.answer = answer
        for old in list(answers)[:-_KEPT]:
            answers.pop(old, None)
        return None

    @app.after_request
    def remember(response: Response) -> Response:
        if "answer" in g:
            g.answer.set_result(response)
        return response

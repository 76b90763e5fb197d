"""Routes that each read a body, and have the engine act on it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webui.routes.bodies import Body, read_body

_Target = TypeVar("_Target")


@dataclass
class CommandRoutes(Generic[_Target]):
    """The `POST` routes whose commands all go through one `run`, such as `Engine.score`."""

    routes: Blueprint
    run: Callable[[Callable[[_Target], object]], object]
    answer: Callable[[], ResponseReturnValue] = lambda: ("", 204)

    def add(self, path: str, shape: type[Body], act: Callable[[_Target, Body], object]) -> None:
        @self.routes.post(path, endpoint=path.rpartition("/")[2])
        def command() -> ResponseReturnValue:
            body = read_body(shape)
            self.run(lambda target: act(target, body))
            return self.answer()

"""A round as JSON for the child's screen. The answer is in it only once it has been given, or hinted."""

from typing import Any
from urllib.parse import quote

import cv2
import numpy as np

from referee.core.messages import sentences
from referee.drills.drill import Bars, DrillCard, Faces, Lesson
from referee.drills.hints import HINT_STEPS, hint_for
from referee.games.registry import RULEBOOKS
from tabletop.trainer.rounds import AskedQuestion, Round
from tabletop.wording import fields_of

_GLOW_PX = 256


def catalogue() -> list[dict[str, Any]]:
    """Return each game with its drills."""
    return [
        fields_of(book, "name", "title", "first_mode")
        | {"drills": [fields_of(drill, "name", "title", "sign") for drill in book.drills]}
        for book in RULEBOOKS.values()
    ]


def round_state(current: Round) -> dict[str, Any]:
    asked = current.asked
    return {
        **fields_of(current, "id", "game", "place", "results", "length", "score", "best", "seconds_left", "rival_s"),
        "drill": current.drill.name,
        "phase": "over" if current.over else "waiting" if not asked else "asking" if current.asking else "told",
        "needs": current.trouble or sentences(current.drill.needs, current.advice),
        "question": _question(current, asked) if asked and not current.over else None,
    }


def glow(asked: AskedQuestion) -> bytes | None:
    """Return a PNG that is opaque where the lesson's two faces differ."""
    if not isinstance(lesson := asked.lesson, Faces):
        return None
    _, mask = asked.pack.difference(lesson.first, lesson.second)
    alpha = cv2.GaussianBlur(cv2.resize(mask.astype(np.float32), (_GLOW_PX, _GLOW_PX)), (0, 0), 1.5)
    alpha *= lesson.first.design != lesson.second.design
    halo = (cv2.GaussianBlur(alpha, (0, 0), 5) * 2.5).clip(0, 1) * (1 - 0.75 * alpha)
    halo *= min(0.2 / max(halo.mean(), 0.01), 1)  # where nearly all differs, the cards must still show
    picture = np.dstack([np.full((_GLOW_PX, _GLOW_PX, 3), (170, 60, 255)), halo * 255]).astype(np.uint8)
    return cv2.imencode(".png", picture)[1].tobytes()


def _question(current: Round, asked: AskedQuestion) -> dict[str, Any]:
    question = asked.question
    pool = asked.pack.pool
    own = f"/api/rounds/{current.id}/{asked.number}"

    def url(key: str) -> str:
        return f"{own}/cards/{quote(key)}.jpg" if pool.on_table else f"/api/drills/{current.game}/{quote(key)}.jpg"

    def shown(card: DrillCard) -> dict[str, Any]:
        outline = asked.pack.outlines.get(card.id)
        return {
            "picture": url(card.id if pool.on_table else card.design),
            "turn": card.turn,
            "name": pool.spoken.get(card.design, card.design) if pool.deck else None,
            "corners": outline and outline.corners,
        }

    def explained(lesson: Lesson) -> dict[str, Any]:
        fields = {"kind": type(lesson).__name__.lower(), **vars(lesson)}
        if isinstance(lesson, Faces):
            turn, _ = asked.pack.difference(lesson.first, lesson.second)
            fields.update(first=shown(lesson.first), second=shown(lesson.second), turn=turn, glow=f"{own}/glow.png")
        elif isinstance(lesson, Bars):
            fields["cards"] = [shown(card) | {"percent": card.shares[lesson.colour].percent} for card in lesson.cards]
        return fields

    return {
        **fields_of(question, "say", "cue", "aid", "columns", "glimpse_s"),
        **fields_of(asked, "number", "right", "too_slow"),
        "picks": len(question.answer),
        "can_lay": current.can_lay,
        "given": [list(map(shown, group)) for group in question.given],
        "options": [fields_of(each, "id", "sign") | ({} if each.sign else shown(each)) for each in question.options],
        "colours": pool.colours,
        "cast": [{"role": role, "name": name, "picture": url(role)} for role, name in pool.spoken.items()],
        "picked": [each.id for each in asked.picked],
        "help": hint_for(question, asked.hints) if asked.hints and current.asking else None,
        "hints_left": HINT_STEPS - asked.hints,
        "answer": None if current.asking else question.answer,
        "lesson": asked.lesson and explained(asked.lesson),
    }

"""A round as JSON for the child's screen. The answer is in it only once it has been given, or hinted."""

from typing import Any
from urllib.parse import quote

import cv2
import numpy as np

from referee.drills.drill import Bars, Circle, Faces, Fact, Lesson
from referee.drills.hints import STEPS, help_with
from referee.games.registry import RULEBOOKS
from tabletop.trainer.rounds import QUESTIONS, SETS_TO_WIN, AskedQuestion
from tabletop.trainer.trainer import DrillSession

_GLOW_PX = 256


def catalogue() -> list[dict[str, Any]]:
    return [
        {
            "name": book.name,
            "title": book.title,
            "first_mode": book.first_mode,
            "drills": [{"name": drill.name, "title": drill.title, "sign": drill.sign} for drill in book.drills],
        }
        for book in RULEBOOKS.values()
    ]


def round_state(seat: DrillSession) -> dict[str, Any]:
    current, asked = seat.round, seat.round.asked
    return {
        "id": current.id,
        "game": current.game,
        "drill": current.drill.name,
        "place": current.place,
        "phase": "over" if current.over else "waiting" if not asked else "asking" if current.asking else "told",
        "needs": seat.trouble or f"{current.drill.needs} {seat.advice}".strip(),
        "results": current.results,
        "length": None if current.drill.seconds else SETS_TO_WIN if current.drill.rival else QUESTIONS,
        "score": current.score,
        "best": current.best,
        "seconds_left": current.seconds_left,
        "rival_s": current.rival_s,
        "question": _question(seat, asked) if asked and not current.over else None,
    }


def glow(asked: AskedQuestion) -> bytes | None:
    """A PNG that is opaque where the lesson's two faces differ."""
    if not (isinstance(lesson := asked.lesson, Faces) and asked.pack.difference):
        return None
    mask = asked.pack.difference(_key(lesson.first), _key(lesson.second))[1].astype(np.float32)
    alpha = cv2.GaussianBlur(cv2.resize(mask, (_GLOW_PX, _GLOW_PX)), (0, 0), 1.5) * (
        lesson.first.design != lesson.second.design
    )
    halo = (cv2.GaussianBlur(alpha, (0, 0), 5) * 2.5).clip(0, 1) * (1 - 0.75 * alpha)
    halo *= min(0.2 / max(halo.mean(), 0.01), 1)  # where nearly all differs, the cards must still show
    picture = np.dstack([np.full((_GLOW_PX, _GLOW_PX, 3), (170, 60, 255)), halo * 255]).astype(np.uint8)
    return cv2.imencode(".png", picture)[1].tobytes()


def _key(card: Fact) -> str:
    """See `Pack.picture`."""
    return card.id if card.at else card.design


def _question(seat: DrillSession, asked: AskedQuestion) -> dict[str, Any]:
    question, stock, told = asked.question, asked.pack.stock, asked.right is not None
    own = f"/api/rounds/{seat.round.id}/{asked.number}"

    def url(key: str) -> str:
        return f"{own}/cards/{quote(key)}.jpg" if stock.lying else f"/api/drills/{seat.round.game}/{quote(key)}.jpg"

    def card(fact: Fact) -> dict[str, Any]:
        outline = seat.bench.outlines.get(fact.id) if seat.bench else None
        name = stock.spoken.get(fact.design, fact.design) if stock.deck else None
        return {"picture": url(_key(fact)), "turn": fact.turn, "name": name, "corners": outline and outline.corners}

    def lesson(taught: Lesson) -> dict[str, Any]:
        if isinstance(taught, Faces):
            turn = asked.pack.difference(_key(taught.first), _key(taught.second))[0] if asked.pack.difference else 0
            return {"first": card(taught.first), "second": card(taught.second), "turn": turn, "glow": f"{own}/glow.png"}
        if isinstance(taught, Bars):
            bars = [{**card(each), "percent": each.shares[taught.colour].percent} for each in taught.cards]
            return {"colour": taught.colour, "cards": bars}
        return {"lit": taught.lit} if isinstance(taught, Circle) else vars(taught)

    return {
        **{name: getattr(question, name) for name in ("say", "cue", "picks", "aid", "columns", "glimpse_s")},
        "number": asked.number,
        "can_lay": seat.round.can_lay,
        "given": [[card(fact) for fact in group] for group in question.given],
        "options": [
            {"id": each.id, "sign": each.sign, **(card(each.card) if each.card else {})} for each in question.options
        ],
        "colours": stock.colours,
        "cast": [{"role": role, "name": name, "picture": url(role)} for role, name in stock.spoken.items()],
        "picked": [each.id for each in asked.picked],
        "help": vars(help_with(question, asked.hints)) if asked.hints and not told else None,
        "hints_left": STEPS - asked.hints,
        "right": asked.right,
        "too_slow": asked.too_slow,
        "answer": question.answer if told else None,
        "lesson": asked.lesson
        and {"kind": type(asked.lesson).__name__.lower(), "say": asked.lesson.say, **lesson(asked.lesson)},
    }

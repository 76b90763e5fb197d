"""A round as JSON for the child's screen. The answer is in it only once it has been given, or hinted."""

from typing import Any
from urllib.parse import quote

from referee.core.messages import Message, sentences
from referee.drills.drill import Bars, DrillCard, Faces, Lesson
from referee.drills.hints import HINT_STEPS, hint_for
from referee.games.registry import RULEBOOKS
from tabletop.trainer.rounds import AskedQuestion, Round
from tabletop.views.rings import rings_round
from tabletop.wording import fields_of


def catalogue() -> list[dict[str, Any]]:
    """Return each game that has drills, with them."""
    return [
        fields_of(book, "name", "title", "first_mode")
        | {"drills": [fields_of(drill, "name", "title", "sign") for drill in book.drills]}
        for book in RULEBOOKS.values()
        if book.drills
    ]


def round_state(current: Round) -> dict[str, Any]:
    asked = current.asked
    return {
        **fields_of(current, "id", "game", "place", "results", "length", "score", "best", "seconds_left", "rival_s"),
        **fields_of(current, "still", "pairs"),
        "drill": current.drill.name,
        "blind": bool(current.trouble),
        "found": [{"corners": card.corners} for card in current.found],
        "phase": "over" if current.over else "waiting" if not asked else "asking" if current.asking else "told",
        "needs": current.trouble or _needs(current),
        "question": _question(current, asked) if asked and not current.over else None,
    }


def _needs(current: Round) -> Message:
    """Return what the round waits for. Nobody can lay cards into a still picture."""
    if not current.still:
        return sentences(current.drill.needs, current.advice)
    if not current.stumped:
        return Message("I am looking at the photo.")
    if current.drill.is_hunt:
        return sentences(Message("I see no twins in this photo. Ask a grown-up for another one."), current.advice)
    unfit = Message("This photo does not suit this game. Ask a grown-up for another one.")
    return sentences(unfit, current.drill.needs, current.advice)


def _question(current: Round, asked: AskedQuestion) -> dict[str, Any]:
    question = asked.question
    pool = asked.pack.pool
    own = f"/api/rounds/{current.id}/{asked.number}"

    def url(key: str) -> str:
        folder = f"/api/drills/{current.game}" if asked.pack.is_drawn else f"{own}/cards"
        return f"{folder}/{quote(key)}.jpg"

    def shown(card: DrillCard) -> dict[str, Any]:
        outline = asked.pack.outlines.get(card.id)
        return {
            "picture": url(card.id if pool.on_table else card.design),
            "turn": card.turn,
            "name": pool.spoken.get(card.design, card.design) if pool.deck else None,
            "corners": outline and outline.corners,
        }

    def lined_up(first: DrillCard, second: DrillCard) -> dict[str, Any]:
        turn, differs = asked.pack.difference(first, second)
        rings = [] if first.design == second.design else rings_round(differs)
        return {"first": shown(first), "second": shown(second), "turn": turn, "rings": rings}

    def compared(lesson: Faces) -> dict[str, Any]:
        faces = lined_up(lesson.first, lesson.second)
        same = lesson.first.design == lesson.second.design
        unringed = Message("These two are not twins. Look all over, at their colours and shapes.")
        say = lesson.say if same or faces["rings"] else unringed
        return faces | {
            "say": sentences(say, Message("The two with the tick are the twins.") if lesson.twins else None),
            "same": same,
            "twins": lesson.twins and lined_up(*lesson.twins),
        }

    def explained(lesson: Lesson) -> dict[str, Any]:
        fields = {"kind": type(lesson).__name__.lower(), **vars(lesson)}
        if isinstance(lesson, Faces):
            fields |= compared(lesson)
        elif isinstance(lesson, Bars):
            fields["cards"] = [shown(card) | {"percent": card.shares[lesson.colour].percent} for card in lesson.cards]
        return fields

    return {
        **fields_of(question, "say", "cue", "ink", "aid", "columns", "glimpse_s"),
        **fields_of(asked, "number", "right", "too_slow", "given_away"),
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

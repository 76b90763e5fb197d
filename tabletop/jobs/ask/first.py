"""The question "Who was first?", of a film."""

from collections.abc import Callable
from functools import partial
from gettext import NullTranslations

from referee.core import limits
from referee.core.messages import Message, Plural, sentences
from tabletop.evidence.replays.replay import Replay
from tabletop.jobs.ask.answer import Answer, evidence_of
from tabletop.jobs.ask.footage import Footage
from tabletop.views.evidence_picture import race_picture
from vision.core.jpeg import to_jpeg

_HOW_TO_FILM = Message("Film from above, in good light, from before the hands move until they have all landed.")


def who_was_first(footage: Footage, language: NullTranslations) -> Answer:
    """Return each race's verdict and replay. That of a film with just one is the headline."""
    if footage.races is None:
        return Answer(
            Message("That needs a film"), sentences(Message("A photo cannot show who was first."), _HOW_TO_FILM)
        )
    unseen = Message("I could not see part of this film, so I may have missed a race.") if footage.has_gaps else None
    if not footage.races:
        none = Message("I saw no two players' hands come down on one place.")
        return Answer(Message("I found no race in this film"), sentences(none, _HOW_TO_FILM, unseen))
    races = [{"time_s": call.time_s, "replay": replay.info} for call, replay in footage.races]
    pictures: dict[str, Callable[[], bytes]] = {}
    for number, (call, replay) in enumerate(footage.races):
        pictures[f"race-{number}"] = partial(_still, replay, language)
        draw = partial(race_picture, replay, language)
        pictures[f"evidence-{number}"] = evidence_of(call.headline, call.reason, draw, language)
    if len(races) == 1:
        call = footage.races[0][0]
        return Answer(call.headline, sentences(call.reason, unseen), {"races": races}, pictures)
    named = Message("Each hand is named by the side of the picture that it comes from.")
    stopped = Message("I stopped there. Send the rest as another film.") if len(races) == limits.RACES_IN_FILM else None
    headline = Plural("I found {count} race", "I found {count} races", len(races))
    return Answer(headline, sentences(named, stopped, unseen), {"races": races}, pictures)


def _still(replay: Replay, language: NullTranslations) -> bytes:
    return to_jpeg(race_picture(replay, language))

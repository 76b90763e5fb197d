"""The events of a film that is reviewed with no game: its races and their tally."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from referee.core.messages import ENGLISH
from referee.core.seats import Seat
from referee.observation.gaps import Gap
from tableref.event_stream import claim_event, gap_event, tally_event, unread_event
from tableref.events import ClaimEvent, Event
from tabletop.evidence.replays.clip import as_webm
from tabletop.evidence.replays.store import ReplayError
from tabletop.jobs.races import FoundRace, RaceFilm, RaceFinder
from tabletop.views.evidence_picture import evidence_picture, race_picture
from vision.core.jpeg import to_jpeg


class OutputError(OSError):
    """A race's picture or clip cannot be written. The message says why."""


def race_events(film: RaceFilm, seats: Sequence[Seat], out: Path | None) -> Iterator[Event]:
    """Yield each race as a claim, and last the tally. With no seats, players go by their clock positions."""
    finder = RaceFinder(film.measure_pace(), seats)
    gaps: list[Gap] = []
    for found in finder.find(film.frames()):
        if isinstance(found, Gap):
            gaps.append(found)
            yield gap_event(found)
            continue
        claim = replace(claim_event(found.call, finder.observer.racers), slowed=not found.timed)
        yield _saved(claim, found, out, film.path.stem) if out else claim
    if film.recording.unread:
        yield unread_event(film.recording)
    yield tally_event(
        finder.length_s, finder.observer.tally(seats), finder.observer.racers, gaps + film.recording.unread
    )


def _saved(claim: ClaimEvent, race: FoundRace, folder: Path, stem: str) -> ClaimEvent:
    """Write a race's picture and clip under names that are not taken, and return its claim with those."""
    names = ((folder / f"{stem}-race-{number}.jpg", folder / f"{stem}-race-{number}.webm") for number in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        picture, clip = next(paths for paths in names if not any(path.exists() for path in paths))
        evidence = evidence_picture(str(race.call.headline), str(race.call.reason), race_picture(race.replay, ENGLISH))
        picture.write_bytes(to_jpeg(evidence))
        clip.write_bytes(as_webm(race.replay))
    except OSError as error:
        raise OutputError(f"cannot write in {folder}: {error.strerror}") from error
    except ReplayError as error:
        raise OutputError(str(error)) from error
    return replace(claim, picture=str(picture), clip=str(clip))

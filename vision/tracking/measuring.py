"""Measures the colours of tracked cards. An area needs an exact outline, so each is shaped like the others."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2

from referee.observation.colours import Measure
from referee.observation.layout import Doubt
from vision.colours.linear_face import LinearFace
from vision.colours.meter import ColourMeter
from vision.colours.pictures import MeasuredPictures
from vision.core import quads
from vision.core.arrays import Picture, Quad, size_of
from vision.core.frame import Frame
from vision.detection.detector import Detections
from vision.detection.one_size import Outline, find_one_size
from vision.matching.faces import Face
from vision.matching.legibility import Reading
from vision.reader import TableReader
from vision.tracking.track import READ_AFTER, CardTrack, ColourEvidence

_RELIT_S = 0.35  # for which a new light must last; shorter measures more cards under a passing arm's shadow
_HOPELESS_PERCENT = 50  # of error; higher spends more time on averaging clutter
_TAKEN = 0.3  # of a guess's place, by another that has turned out to be a card


def is_relit(track: CardTrack, time_s: float) -> bool:
    """Return whether a card has lain for a moment in another light than it was measured in."""
    since_s = track.colours.relit_s if track.colours else None
    return since_s is not None and time_s - since_s > _RELIT_S


def is_rough(track: CardTrack) -> bool:
    """Return whether a card's measure has wide errors, which the shape and inks of more cards may narrow."""
    return track.colours is not None and track.colours.measure.doubt not in (None, Doubt.BACK)


def measured_cards(
    reader: TableReader,
    frame: Frame,
    detections: Detections,
    settled: Sequence[CardTrack],
    wanted: Callable[[Quad], bool],
    pictures: MeasuredPictures,
) -> list[CardTrack]:
    """Return a sighting of each card whose place is `wanted`, with its colours. The `settled` ones keep theirs."""
    image = frame.image
    outlines = find_one_size(reader.detector, image, detections.cards, [track.quad for track in settled], wanted)
    faces = [LinearFace.cut(image, each.quad, each.hidden) for each in outlines]
    measures = _measures(reader.meter, faces, outlines, settled, pictures)
    sightings: list[CardTrack] = []
    for each, face, found in zip(outlines, faces, measures, strict=True):
        if found and not (each.guess and quads.covered_share(each.quad, [card.quad for card in sightings]) > _TAKEN):
            reading = Reading(Face.cut(image, each.quad, each.hidden))
            sightings.append(CardTrack(each.quad, reading, colours=ColourEvidence(each, face, found)))
    return sightings


def average_colours(
    meter: ColourMeter,
    image: Picture,
    averaged: Sequence[CardTrack],
    tracks: Sequence[CardTrack],
    pictures: MeasuredPictures,
) -> None:
    """Add a frame to the fronts that have just been `averaged`, and measure each again when that is due.

    It is dear, so only a rough one is measured a third time.
    """
    fronts = [each for each in averaged if each.colours and _is_front(each.colours.measure)]
    for track in fronts:
        assert track.colours
        face = track.colours.face
        now = cv2.resize(LinearFace.cut(image, track.quad).light, size_of(face.light))
        track.colours.face = replace(face, light=face.light + (now - face.light) / track.frames)
    due = [track for track in fronts if track.frames in (READ_AFTER if is_rough(track) else READ_AFTER[:1])]
    cards = sorted((track.colours for track in due if track.colours), key=lambda each: each.outline.guess)
    others = [track for track in tracks if track not in due]
    measures = _measures(meter, [each.face for each in cards], [each.outline for each in cards], others, pictures)
    for colours, found in zip(cards, measures, strict=True):
        colours.measure = found or colours.measure


def _is_front(measure: Measure) -> bool:
    """Return whether its shares are worth narrowing. Those of an arrow, a back or clutter are not."""
    return not measure.arrow and any(share.error_percent < _HOPELESS_PERCENT for share in measure.shares.values())


def _measures(
    meter: ColourMeter,
    faces: Sequence[LinearFace],
    outlines: Sequence[Outline],
    others: Sequence[CardTrack],
    pictures: MeasuredPictures,
) -> list[Measure | None]:
    beside = [track.colours.face for track in others if track.colours and not track.colours.outline.guess]
    return meter.measure(
        faces, [each.slack for each in outlines], sum(each.guess for each in outlines), pictures, beside
    )

"""Measures the colours of tracked cards. An area needs an exact outline, so all the cards are outlined together."""

from collections.abc import Sequence
from dataclasses import replace

import cv2

from vision.colours.linear_face import LinearFace
from vision.colours.meter import measure
from vision.colours.pictures import MeasuredPictures
from vision.core.arrays import Picture, size_of
from vision.core.frame import Frame
from vision.detection.detector import CardDetector, Detections
from vision.detection.one_size import find_one_size
from vision.matching.faces import Face
from vision.matching.legibility import Reading
from vision.tracking.track import READ_AFTER, CardTrack, ColourEvidence


def measured_cards(
    detector: CardDetector, frame: Frame, detections: Detections, pictures: MeasuredPictures
) -> list[CardTrack]:
    """Return a sighting of each card of a whole frame, with its colours."""
    image = frame.image
    outlines = [each for each in find_one_size(detector, image, detections.cards) if frame.on_table(each.quad)]
    faces = [LinearFace.cut(image, each.quad, each.hidden) for each in outlines]
    measures = measure(faces, [each.slack for each in outlines], sum(each.guess for each in outlines), pictures)
    return [
        CardTrack(
            each.quad, Reading(Face.cut(image, each.quad, each.hidden)), colours=ColourEvidence(each, face, found)
        )
        for each, face, found in zip(outlines, faces, measures, strict=True)
        if found
    ]


def average_colours(
    image: Picture, averaged: Sequence[CardTrack], tracks: Sequence[CardTrack], pictures: MeasuredPictures
) -> None:
    """Add a frame to the faces that have just been `averaged`, and measure all the cards again when that is due."""
    for track in averaged:
        if colours := track.colours:
            light = colours.face.light
            now = cv2.resize(LinearFace.cut(image, track.quad).light, size_of(light))
            colours.face = replace(colours.face, light=light + (now - light) / track.frames)
    cards = sorted((track.colours for track in tracks if track.colours), key=lambda each: each.outline.guess)
    if cards and any(track.frames in READ_AFTER for track in averaged):
        guesses = sum(each.outline.guess for each in cards)
        measures = measure([each.face for each in cards], [each.outline.slack for each in cards], guesses, pictures)
        for colours, found in zip(cards, measures, strict=True):
            colours.measure = found or colours.measure

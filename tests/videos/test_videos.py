"""Videos as phones make them. `make.sh` says what these show."""

import json
import re
import struct
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from tableref.cli import main
from tests.staging import write_video
from vision.sources import Recording, SourceError, mp4

HERE = Path(__file__).parent


def numbers(frames):
    return [round((frame.image[40:, 40:].mean() - 40) / 3) for frame in frames]


@pytest.mark.parametrize("name", ["turned.mp4", "turned-hevc-10-bit.mov"])
def test_a_video_that_was_filmed_on_its_side_is_upright(name):
    frames = list(Recording(HERE / name))
    assert {frame.size for frame in frames} == {(96, 64)}
    assert frames[0].image[:12, :12].min() > 240
    assert numbers(frames) == pytest.approx(range(30), abs=1)


@pytest.mark.parametrize("name", ["index-first.mp4", "motion-jpeg.mov"])
@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize("across", [1, -1])
@pytest.mark.parametrize("down", [1, -1])
def test_all_eight_display_matrices_are_honoured(tmp_path, name, swapped, across, down):
    stored = next(iter(Recording(HERE / "index-first.mp4"))).image
    content = bytearray((HERE / name if name.endswith("mp4") else write_video(tmp_path / name, [stored])).read_bytes())
    a, b, c, d = (0, down, across, 0) if swapped else (across, 0, 0, down)
    struct.pack_into(">5i", content, content.index(b"tkhd") + 44, *(each << 16 for each in (a, b, 0, c, d)))
    (path := tmp_path / f"shown-{name}").write_bytes(content)
    shown = (stored.swapaxes(0, 1) if swapped else stored)[::down, ::across]
    assert next(iter(Recording(path))).image == pytest.approx(shown, abs=30)


def test_an_index_is_found_behind_a_box_with_a_size_of_eight_bytes(tmp_path):
    whole = (HERE / "slowed-4-times.mp4").read_bytes()
    (path := tmp_path / "long.mp4").write_bytes(struct.pack(">I4sQ", 1, b"mdat", 116) + bytes(100) + whole)
    assert (mp4.lacks_index(path), mp4.capture_rate_hz(path), mp4.read_header(path).duration_s) == (False, 120, 2)


def test_a_matroska_file_is_mirrored_as_it_says():
    frame = next(iter(Recording(HERE / "mirrored.mkv")))
    assert (frame.size, frame.image[:12, :12].min() > 240) == ((96, 64), True)


def test_each_frame_has_its_own_time_as_the_rate_changes():
    gaps_s = np.diff([frame.time_s for frame in Recording(HERE / "20-10-30-fps.mp4")])
    assert gaps_s == pytest.approx([1 / 20] * 10 + [1 / 10] * 10 + [1 / 30] * 9, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "slowed", "step"), [("240-fps.mov", None, 4), ("slowed-4-times.mp4", None, 2), ("index-first.mp4", 8, 4)]
)
def test_slow_motion_is_timed_as_in_life_at_60_frames_a_second(name, slowed, step):
    frames = list(recording := Recording(HERE / name, slowed))
    assert [frame.time_s for frame in frames] == pytest.approx(np.arange(60 // step) / 60, abs=1e-3)
    assert numbers(frames) == pytest.approx(range(0, 60, step), abs=1)
    assert recording.position == recording.length == 60


def test_a_video_that_only_slowed_in_poor_light_is_no_slow_motion(monkeypatch):
    monkeypatch.setattr(mp4, "capture_rate_hz", lambda path: 30)
    assert Recording(HERE / "20-10-30-fps.mp4").slowed == 1


def test_the_rate_of_filming_is_read_as_android_writes_it(tmp_path):
    def box(kind, *parts):
        return (8 + sum(map(len, parts))).to_bytes(4) + kind + b"".join(parts)

    keys = box(b"keys", bytes(8), box(b"mdta", b"com.android.version"), box(b"mdta", b"com.android.capture.fps"))
    rate = box((2).to_bytes(4), box(b"data", (23).to_bytes(4), bytes(4), struct.pack(">f", 240)))
    movie = box(b"ftyp") + box(b"moov", box(b"meta", box(b"hdlr", bytes(24)), keys, box(b"ilst", rate)))
    for length in range(len(movie) + 1):
        (tmp_path / "slow.mp4").write_bytes(movie[:length])
        assert mp4.capture_rate_hz(tmp_path / "slow.mp4") == (240 if length == len(movie) else None)


def test_a_video_that_was_cut_short_is_reviewed_as_far_as_it_goes(tmp_path):
    whole = (HERE / "index-first.mp4").read_bytes()
    (path := tmp_path / "Été カード.MP4").write_bytes(whole[: len(whole) * 3 // 4])
    done = CliRunner().invoke(main, ["review", str(path), "--seats", "Fox@6,Owl@12"])
    assert (done.exit_code, "At the end" in done.stdout) == (0, True)
    assert "of its 60 frames could be read" in done.stderr


def noisy_film(path):
    """110 frames at 25 a second, as Motion JPEG."""
    rng = np.random.default_rng(0)
    images = [rng.integers(100, 120, (64, 96, 3), np.uint8) for _ in range(110)]
    if path.suffix == ".mjpeg":
        return b"".join(cv2.imencode(".jpg", image)[1].tobytes() for image in images)
    return write_video(path, images, 25).read_bytes()


def zeroed(content, frames):
    content = bytearray(content)
    for found in list(re.finditer(rb"\xff\xd8\xff.*?\xff\xd9", bytes(content), re.DOTALL))[frames]:
        content[found.start() : found.end()] = bytes(len(found[0]))
    return content


def reviewed(path, content, *options):
    path.write_bytes(content)
    return CliRunner().invoke(main, ["review", str(path), "--seats", "Fox@6,Owl@12", *options]).stdout.splitlines()


@pytest.mark.parametrize("name", ["game.avi", "game.mjpeg", "game.mkv"])
def test_review_says_which_frames_were_damaged(tmp_path, name):
    content = zeroed(noisy_film(tmp_path / name), slice(20, 95))
    *_, unread, result = map(json.loads, reviewed(tmp_path / name, content, "--json"))
    assert (unread["event"], unread["frames"], unread["of"]) == (
        "unread",
        *[pytest.approx(n, abs=1) for n in (75, 110)],
    )
    assert result["unseen"] == unread["spans"] == [pytest.approx([0.76, 3.8], abs=0.05)]


@pytest.mark.parametrize("name", ["game.avi", "game.mjpeg", "game.mkv"])
def test_review_says_that_a_film_was_cut_to_92_percent_and_nothing_of_a_whole_one(tmp_path, name):
    whole = noisy_film(tmp_path / name)
    *_, unread, result = reviewed(tmp_path / name, whole[: len(whole) * 92 // 100])
    assert ("frames could be read" in unread, "that I could not see" in result) == (True, True)
    (result,) = map(json.loads, reviewed(tmp_path / name, whole, "--json"))
    assert result["unseen"] == []


def test_frames_that_the_decoder_refuses_do_not_end_the_film(tmp_path):
    whole = (HERE / "index-first.mp4").read_bytes()
    start, end = len(whole) * 6 // 10, len(whole) * 8 // 10
    (path := tmp_path / "game.mp4").write_bytes(whole[:start] + bytes(end - start) + whole[end:])
    frames = list(recording := Recording(path))
    assert numbers(frames)[-1] == pytest.approx(59, abs=1)
    assert 0 < recording.unread_frames == 60 - len(frames)


def test_one_that_lost_its_index_says_so(tmp_path):
    (path := tmp_path / "game.mp4").write_bytes((HERE / "turned.mp4").read_bytes()[:-300])
    with pytest.raises(SourceError, match=r"game\.mp4: the recording was cut off"):
        Recording(path)


def test_motion_jpeg_is_decoded_only_as_far_as_needed_and_to_the_same_picture(shot, tmp_path):
    path = write_video(tmp_path / "game.avi", [cv2.resize(shot.image, (1920, 1080))] * 2)
    frame, whole = next(iter(Recording(path))), cv2.VideoCapture(str(path)).read()[1]
    assert frame.pixels.jpeg.startswith(b"\xff\xd8")
    assert cv2.absdiff(frame.image, whole).mean() < 2
    assert cv2.absdiff(frame.shrunk(6), cv2.resize(whole, (320, 180), interpolation=cv2.INTER_AREA)).mean() < 2.5

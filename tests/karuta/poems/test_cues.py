import json
from pathlib import Path
from unittest.mock import Mock

import av
import numpy as np
import pytest

from karuta.errors import KarutaError
from karuta.media.video import Recording
from karuta.poems.cues import cues
from karuta.settings import Settings, load_settings
from reading.settings import Hearing

DEMO = Path(__file__).parents[3] / "sample_videos" / "demo.mp4"
ROUNDS = json.loads(DEMO.with_suffix(".truth.json").read_text(encoding="utf-8"))["rounds"]
POEMS, ONSETS = [r["poem"] for r in ROUNDS], [r["onset_s"] for r in ROUNDS]
NO_MODEL = Settings(hearing=Hearing(speech_folder=Path("nowhere")))


def without_reader(path, until_s, noise=False):
    with av.open(DEMO) as source, av.open(path, "w") as target:
        video = target.add_stream_from_template(source.streams.video[0])
        if noise:
            audio = target.add_stream("aac", 16_000, layout="mono")
            hiss = np.random.default_rng(0).normal(0, 0.05, (1, round(until_s * 16_000))).astype(np.float32)
            frame = av.AudioFrame.from_ndarray(hiss, "fltp", "mono")
            frame.sample_rate, frame.pts = 16_000, 0
            target.mux([*audio.encode(frame), *audio.encode()])
        for packet in source.demux(video=0):
            if packet.dts is not None and packet.dts * packet.time_base < until_s:
                packet.stream = video
                target.mux(packet)
    return Recording([path])


def listed(tmp_path, lines):
    path = tmp_path / "reads.csv"
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def assert_all_found(found, offset_s=0.0):
    found = list(found)
    assert [cue.poem for cue in found] == POEMS
    assert [cue.time_s - offset_s for cue in found] == pytest.approx(ONSETS, abs=0.06)


def test_the_demo_needs_no_reads_file_and_heeds_the_offset():
    assert_all_found(cues(Recording([DEMO]), None, Settings(hearing=Hearing(sound_offset_s=-0.2))), -0.2)


def test_precise_times_are_kept_with_no_speech_model(tmp_path):
    reads = listed(tmp_path, [f"{ONSETS[0] + 0.111:.3f},{POEMS[0]}"])
    assert [cue.time_s for cue in cues(Recording([DEMO]), reads, NO_MODEL)] == [pytest.approx(ONSETS[0] + 0.111)]


def test_rough_times_are_refined_with_no_speech_model(tmp_path):
    reads = listed(tmp_path, [f"{round(r['onset_s'] + 0.6)},{r['poem']}" for r in ROUNDS])
    assert_all_found(cues(Recording([DEMO]), reads, NO_MODEL))


def test_poems_with_no_times_are_aligned_to_the_sound(tmp_path):
    unread, warnings = min(set(range(1, 101)) - set(POEMS)), []
    assert_all_found(cues(Recording([DEMO]), listed(tmp_path, ["poem", *POEMS, unread]), Settings(), warnings.append))
    assert [f"line {len(POEMS) + 2}." in warning for warning in warnings] == [True]


def test_with_no_sound_rough_times_stay_rough(tmp_path):
    [cue] = cues(without_reader(tmp_path / "a.mp4", 5), listed(tmp_path, ["0:03,17"]), NO_MODEL)
    assert (cue.time_s, cue.plus_minus_s) == (3, 1)


def test_with_no_sound_poems_are_aligned_to_the_motion(tmp_path):
    recording = without_reader(tmp_path / "a.mp4", ONSETS[0] + 8)
    [cue] = cues(recording, listed(tmp_path, ["poem", POEMS[0]]), NO_MODEL)
    assert cue.poem == POEMS[0]
    assert abs(cue.time_s - ONSETS[0]) < cue.plus_minus_s


def test_motion_is_timed_on_the_field_that_was_chosen(tmp_path, monkeypatch):
    find_field = Mock(side_effect=KarutaError("There is only one."))
    monkeypatch.setattr("karuta.watch.competitive.mat.find_field", find_field)
    recording = without_reader(tmp_path / "a.mp4", ONSETS[0] + 2)
    list(cues(recording, listed(tmp_path, ["poem", POEMS[0]]), NO_MODEL, field_number=2))
    assert find_field.call_args.kwargs["field_number"] == 2


@pytest.mark.parametrize(("noise", "cause"), [(False, "has no sound"), (True, "No reader can be heard")])
def test_a_video_with_no_reader_points_to_the_reads_file(tmp_path, noise, cause):
    with pytest.raises(KarutaError, match=f"{cause}.*--reads"):
        list(cues(without_reader(tmp_path / "a.mp4", 5, noise), None, Settings()))


@pytest.mark.parametrize("line", ["sound_offset_s: 40", "sound_offset_s: .nan", "speech_model: huge"])
def test_a_bad_hearing_setting_is_named(tmp_path, line):
    with pytest.raises(KarutaError, match=line.partition(":")[0]):
        load_settings(listed(tmp_path, ["hearing:", f"  {line}"]))

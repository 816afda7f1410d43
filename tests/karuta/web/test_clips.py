"""`karuta clips`, and what it writes played in Chromium."""

import av
import pytest
from fastapi import APIRouter
from fastapi.responses import FileResponse, HTMLResponse

from karuta.clips.choice import choose
from karuta.store.folder import open_match
from tests.karuta.command import karuta
from tests.karuta.stories import AWKWARD, numbered, story

PLAYED = """async (name) => {
    const video = Object.assign(document.createElement("video"), { src: name, muted: true });
    await video.play();
    video.currentTime = video.duration - 0.2;
    await new Promise((ended, failed) => Object.assign(video, { onended: ended, onerror: failed }));
    return [video.videoWidth, video.duration];
}"""


@pytest.fixture
def folder(tmp_path):
    return story(tmp_path / "match", (AWKWARD, "Ren"), numbered(tmp_path)[0])


def test_every_round_and_the_reel_play_in_a_browser(folder, serve, visit):
    assert karuta("clips", folder)[0] == 0
    clips = sorted((folder / "clips").iterdir())
    assert [clip.name[:4] for clip in clips] == ["001-", "002-", "003-", "004-", "reel"]
    assert clips[0].name == "001-ちは-＜b＞=1+1＂／..／.mp4"
    router = APIRouter()
    router.get("/")(lambda: HTMLResponse("<body>"))
    router.get("/{number}.mp4")(lambda number: FileResponse(clips[int(number)]))
    page = visit(serve(router))
    widths, lengths_s = zip(*(page.evaluate(PLAYED, f"{number}.mp4") for number in range(5)), strict=True)
    assert set(widths) == {1200} and lengths_s[-1] == pytest.approx(sum(lengths_s[:-1]), abs=0.1)
    with av.open(str(clips[-1])) as reel:
        video, sound = (stream.codec_context for stream in reel.streams)
        assert (video.name, video.pix_fmt, sound.name) == ("h264", "yuv420p", "aac")


@pytest.mark.parametrize(
    ("options", "rounds"),
    [
        ({"close": True}, [3]),
        ({"faults": True}, [2]),
        ({"close": True, "faults": True}, [2, 3]),
        ({"player": "ｒｅｎ"}, [2, 3]),
        ({"player": "A", "faults": True}, []),
    ],
)
def test_rounds_are_chosen(tmp_path, options, rounds):
    assert choose(open_match(story(tmp_path)), **options) == rounds


def test_a_clip_with_no_names_replaces_the_one_with_them_and_no_other_file(folder):
    karuta("clips", folder, "--round", 1)
    (own := folder / "clips/001-mine.mp4").write_bytes(b"a friend's")
    assert karuta("clips", folder, "--round", 1, "--no-names", "--crop")[0] == 0
    assert sorted(path.name for path in own.parent.iterdir()) == ["001-mine.mp4", "001-ちは-A.mp4"]


@pytest.mark.parametrize(("options", "message"), [(["--round", 9], "no round 9"), (["--player", "Rem"], "Ren")])
def test_what_is_not_in_the_match_is_refused(folder, options, message):
    code, said = karuta("clips", folder, *options)
    assert code == 1 and message in said and not (folder / "clips").exists()

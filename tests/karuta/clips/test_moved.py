import pytest

from karuta.clips.moved import find_again
from karuta.clips.videos import open_recording
from karuta.errors import KarutaError
from karuta.store.folder import open_match
from tests.karuta.films import Kind, blank
from tests.karuta.stories import numbered, story


@pytest.fixture
def lost(tmp_path):
    """A match of two files, both since renamed and moved."""
    for name in ("card", "disk/2026"):
        (tmp_path / name).mkdir(parents=True)
    videos, _ = numbered(tmp_path / "card", Kind(joins_s=(1,)), [n / 30 for n in range(75)])
    folder = story(tmp_path / "library" / "match", videos=videos)
    return folder, [path.rename(tmp_path / f"disk/2026/決勝 {9 - n}.mp4") for n, path in enumerate(videos)]


def files_of(folder):
    recording = open_recording(folder, open_match(folder))
    recording.close()
    return [source.path for source in recording.sources]


@pytest.mark.parametrize("where", ["{}/disk", ' "{}/disk/2026/決勝 8.mp4" ', ""])
def test_a_moved_video_is_found_by_a_folder_by_one_of_its_files_or_unaided(lost, tmp_path, monkeypatch, where):
    folder, videos = lost
    for place in ("videos", "downloads", "desktop", "documents", "pictures"):
        monkeypatch.setattr(f"platformdirs.user_{place}_path", lambda: tmp_path / "disk")
    find_again(folder, where.format(tmp_path))
    assert files_of(folder) == videos


def test_it_can_be_moved_again(lost, tmp_path):
    folder, videos = lost
    find_again(folder, str(tmp_path / "disk"))
    (tmp_path / "disk").rename(tmp_path / "other")
    find_again(folder, str(tmp_path / "other"))
    assert files_of(folder) == [tmp_path / "other" / "2026" / path.name for path in videos]


def test_another_video_of_the_same_name_is_not_taken_for_it(lost, tmp_path):
    with pytest.raises(KarutaError, match=r"plain\.mp4 was not found there"):
        find_again(lost[0], str(blank(tmp_path / "card", "plain.mp4")))
    with pytest.raises(KarutaError, match="There is no file"):
        find_again(lost[0], str(tmp_path / "none"))
    assert not (lost[0] / "decisions.jsonl").exists()

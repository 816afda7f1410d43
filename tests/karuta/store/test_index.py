import shutil

import pytest

from karuta.store import folder as folders
from karuta.store import index
from karuta.store.addresses import id_of
from karuta.store.folder import decide, rename
from tests.karuta.stories import story


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """The names of the folders that the index has had to open."""
    names = []
    monkeypatch.setenv("KARUTA_CACHE", str(tmp_path / ".cache"))
    monkeypatch.setattr(index, "open_match", lambda folder: names.append(folder.name) or folders.open_match(folder))
    return names


def restarted(root, **more):
    index._known.clear()
    return index.summaries(root, **more)


def rounds(folder, match):
    return bytes([len(match["rounds"])])


def test_a_match_is_opened_again_only_when_it_has_changed(tmp_path, opened):
    first, second = story(tmp_path / "a"), story(tmp_path / "2025/b")
    found = index.summaries(tmp_path, also={"rounds": rounds})
    assert [each.address for each in found] == [id_of(second), id_of(first)]
    assert restarted(tmp_path) == found and index.kept(first, "rounds", rounds) == b"\4" and opened == ["b", "a"]
    rename(first, "p1", "Mio")
    assert index.summaries(tmp_path)[1].players == ["Mio", "Ren"]
    assert [index.kept(first, "rounds", rounds) for _ in "12"] == [b"\4"] * 2 and opened[2:] == ["a", "a"]
    shutil.rmtree(first)
    assert len(restarted(tmp_path)) == 1 and not index._run("SELECT 1 FROM kept WHERE folder = ?", [(bytes(first),)])


@pytest.mark.parametrize("harm", [lambda path: path.write_bytes(b"rubbish" * 999), lambda path: path.mkdir()])
def test_an_index_that_cannot_be_used_loses_nothing(tmp_path, opened, harm):
    story(tmp_path / "a")
    found = index.summaries(tmp_path)
    index.index_path().unlink()
    harm(index.index_path())
    assert restarted(tmp_path) == restarted(tmp_path) == found


def test_a_decision_reads_the_observations_and_derives_the_match_once(tmp_path, monkeypatch):
    folder, calls = story(tmp_path / "a"), []
    for name in ("read_observations", "derive"):
        real = getattr(folders, name)
        monkeypatch.setattr(folders, name, lambda *args, real=real: calls.append(real.__name__) or real(*args))
    match = decide(folder, 10, "taker", "A", only=True)
    assert match["rounds"][2]["taker"] == "A" and match == folders.open_match(folder)
    assert calls == ["read_observations", "derive"]

from karuta.store.library import matches_in
from tests.karuta.stories import story


def test_matches_are_found_once_each_by_folder_or_by_a_file_in_them(tmp_path):
    near, deep = story(tmp_path / "a"), story(tmp_path / "2026" / "spring" / "final")
    story(tmp_path / ".hidden")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert matches_in([near / "match.json", tmp_path, near]) == [near, deep]

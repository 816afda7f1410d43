import io
import json
import os
import pickle
import re
import subprocess
import sys
from string import Formatter

import pytest
from rich.console import Console

from karuta.cli.table import print_match
from karuta.errors import KarutaError
from karuta.languages import accepted_language, translate, translate_reason, user_language
from karuta.languages.terminal import terminal_language
from karuta.run.job import Job, run_job
from karuta.run.judge import judge_event_file
from karuta.settings.options import Options
from karuta.store.folder import open_match
from karuta.store.formats.codec import plain
from karuta.store.formats.header import Header, players
from karuta.store.localised import told
from karuta.store.writer import MatchWriter
from referee.games import games
from referee.messages import Message, about

EVENTS = """
- {type: counts, time_s: 0, A: 2, B: 3}
- {type: reading, time_s: 10, poem: 17, card_side: B}
- {type: touch, time_s: 10.900, player: A, poem: 17, plus_minus_s: 0.005}
- {type: touch, time_s: 10.904, player: B, poem: 17, plus_minus_s: 0.005}
- {type: reading, time_s: 30, poem: 87}
- {type: touch, time_s: 30.6, player: B, side: A}
"""


def karuta(*arguments, **variables):
    plain_system = {name: value for name, value in os.environ.items() if not re.match("LC_|LANG|KARUTA_LANG", name)}
    done = subprocess.run(
        [sys.executable, "-m", "karuta", *map(str, arguments)],
        env=plain_system | {"PYTHONUTF8": "1", "COLUMNS": "200"} | variables,
        capture_output=True,
        encoding="utf-8",
    )
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_games_wording_is_translated_with_the_players_names(game):
    for code, (_, template) in game.wording.items():
        params = {name: "B" if name == "player" else 3 for _, name, _, _ in Formatter().parse(template) if name}
        for language in ("ja", "zh"):
            said = translate_reason(plain(game.say(code, **params)), language, {"B": "{other}葵"})
            assert not re.search("[a-z]{3}", re.sub(r"{other}葵|karuta \w+|--\w+", "", said)), said
            assert ("{other}葵" in said) == ("player" in params)


def test_a_reason_of_another_version_keeps_its_text():
    assert translate_reason({"code": "tie", "params": {}, "text": "It was a tie."}, "ja") == "It was a tie."


def test_a_users_text_is_neither_translated_nor_filled_in():
    said = Message("Saved in {folder}", folder="Poem")
    assert (translate("Poem", "ja"), "Poem" in translate(said, "ja")) == ("歌", True)
    assert translate(about("{text} {0.real}", "{subject}"), "ja") == "{text} {0.real}：{subject}"


def test_a_message_can_be_translated_after_it_has_crossed_to_another_process():
    error = KarutaError("Left out: {error}", error=KarutaError("line {line}: {problem}", line=3, problem="Poem"))
    pickled = str(pickle.loads(pickle.dumps(error)))
    written = Message.from_dict(json.loads(json.dumps(str(error).to_dict())))
    for message in (pickled, written):
        assert (message, translate(message, "ja")) == ("Left out: line 3: Poem", "除外しました：3行目：Poem")


def test_a_job_says_in_japanese_why_its_process_refused_a_video(tmp_path):
    (video := tmp_path / "Poem.mp4").touch()
    problem = run_job(Job((video,), tmp_path / "out", Options()), lambda: False).problem
    assert problem == f"{video} is empty. Copy it from the camera again."
    assert translate(problem, "ja").startswith(f"{video} は空です。")


def test_a_warning_is_stored_in_english_and_shown_in_japanese(tmp_path):
    writer = MatchWriter(tmp_path, Header((), players({}, {})))
    writer.add_warning(about("Poem", Message("line {line}: {problem}", line=3, problem=Message("Poem"))))
    writer.add_warning("As an earlier version stored it.")
    writer.finish()
    stored = open_match(tmp_path)
    (tmp_path / "match.json").unlink()
    for match in (stored, open_match(tmp_path)):
        assert match["warnings"] == ["Poem: line 3: Poem", "As an earlier version stored it."]
        assert told(match, "ja")["warnings"] == ["Poem：3行目：歌", "As an earlier version stored it."]


def test_nested_errors_are_translated_and_the_users_own_words_are_not(tmp_path):
    path = tmp_path / "the event file. It counts.yaml"
    path.write_text("- {type: reading, time_s: 1, poem: 17, sure: 2}")
    with pytest.raises(KarutaError) as refused:
        judge_event_file(path, tmp_path / "out")
    assert translate(str(refused.value), "ja") == f"{path}：1行目：reading：sure が 2 ですが、確率は 0～1 です。"


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("ja-JP,en;q=0.8", "ja"),
        ("fr,zh-TW;q=0.9,en;q=0.5", "zh"),
        ("en;q=0.2,ja;q=x", "en"),
        ("ja;q=0", "en"),
        (None, "en"),
    ],
)
def test_a_browser_gets_the_best_language_that_we_have(header, language):
    assert accepted_language(header) == language


def test_the_variable_outranks_the_system_and_a_western_console_gets_english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("KARUTA_LANGUAGE", "")
    assert user_language() == "zh"
    monkeypatch.setenv("KARUTA_LANGUAGE", "日本語")
    assert [terminal_language(encoding) for encoding in ("utf-8", "cp932", "cp1252")] == ["ja", "ja", "en"]


@pytest.mark.parametrize(("language", "fault"), [("ja", "Bのお手つき"), ("zh", "B误触")])
def test_the_table_holds_no_english(tmp_path, monkeypatch, language, fault):
    (tmp_path / "events.yaml").write_text(EVENTS)
    match = judge_event_file(tmp_path / "events.yaml", tmp_path / "out")
    monkeypatch.setenv("KARUTA_LANGUAGE", language)
    print_match(match, console=Console(file=(screen := io.StringIO()), width=100))
    assert fault in screen.getvalue()
    assert not re.search("[a-z]", screen.getvalue())


def test_the_command_speaks_the_language_wherever_the_option_stands(tmp_path):
    status, said = karuta("judge", tmp_path / "none.yaml", "--language", "zh", LANG="ja_JP.UTF-8")
    assert (status, said) == (1, f"karuta: 无法读取 {tmp_path / 'none.yaml'}：没有该文件或文件夹。请检查路径。\n")
    status, said = karuta("judge", LANG="ja_JP.UTF-8")
    assert (status, "を指定してください" in said) == (2, True)
    assert karuta("revew", LANG="ja_JP.UTF-8")[1].startswith("karuta: 'revew' というコマンドはありません。'review'")
    status, said = karuta("--language=ja", "judge", "--help")
    assert (status, "イベントファイルだけから判定します" in said, "一対一" in said) == (0, True, True)
    assert karuta("judge", "--language", "fr") == (1, "karuta: --language 'fr' is not known. Give en, ja or zh.\n")

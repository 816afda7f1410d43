import io
import os
import re
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest
from rich.console import Console

from karuta.cli.table import print_match
from karuta.errors import KarutaError
from karuta.languages import accepted_language, t, translate, translate_reason, user_language
from karuta.languages.audit import problems
from karuta.languages.catalogue import PLACEHOLDER, entries
from karuta.languages.terminal import terminal_language
from karuta.run.judge import judge_event_file
from karuta.store.formats.codec import plain
from referee.games import games

ROOT = Path(__file__).parents[3]
ENGLISH = re.compile(r"[a-z]{2,} [a-z]{2,}")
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


def test_everything_that_we_say_is_translated():
    assert problems(ROOT) == []


def test_the_audit_finds_what_is_missing_stale_or_mismatched(tmp_path):
    (tmp_path / "karuta/languages").mkdir(parents=True)
    (tmp_path / "karuta/new.py").write_text('a = f"{path} is new."\nb = f"{path} is here."')
    (tmp_path / "karuta/page.js").write_text('t("Go")')
    (tmp_path / "karuta/languages/new.yaml").write_text(
        '"{path} is here.": {ja: "あります", zh: "{path}在"}\n"It is gone.": {ja: ない, zh: 无}', encoding="utf-8"
    )
    assert [problem.split(": ", 1)[1] for problem in problems(tmp_path)] == [
        'missing: "{path} is new."',
        'missing: "Go"',
        'other placeholders in ja: "{path} is here."',
        'stale: "It is gone."',
    ]


@pytest.mark.parametrize("language", ["ja", "zh"])
def test_every_finished_message_is_traced_back_to_its_template(language):
    for entry in entries():
        if entry.translations and re.search("[A-Za-z]{2}", PLACEHOLDER.sub("", entry.english)):
            values = {name: "7" if name != "plural" else "" for name in PLACEHOLDER.findall(entry.plain)}
            assert not ENGLISH.search(translate(t(entry.plain, "en", **values), language)) or ENGLISH.search(
                entry.translations[language]
            ), entry.english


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
    status, said = karuta("--language=ja", "judge", "--help")
    assert (status, "イベントファイルだけから判定します" in said) == (0, True)
    assert karuta("judge", "--language", "fr") == (1, "karuta: --language 'fr' is not known. Give en, ja or zh.\n")

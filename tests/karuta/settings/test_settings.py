import dataclasses
from pathlib import Path

import pytest
import yaml

from karuta.errors import KarutaError
from karuta.settings import Settings, load_settings

DEFAULT = Path(__file__).parents[3] / "configs" / "default.yaml"


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "設定.yaml").write_bytes(text.encode(encoding))
        return load_settings(tmp_path / "設定.yaml")

    return load


def test_the_default_file_lists_every_setting_at_its_default():
    assert load_settings(DEFAULT) == load_settings(None) == Settings()
    listed = yaml.safe_load(DEFAULT.read_text(encoding="utf-8"))
    expected = dataclasses.asdict(Settings())
    del expected["house_rules"], expected["given"]
    assert {name: set(section) for name, section in listed.items()} == {n: set(s) for n, s in expected.items()}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("rules:\n  tie_s: 0.005\n", "utf-8"),
        ("# 同時の幅\r\nrules:\r\n\ttie_s: 5e-3\r\nfield:\r\n", "cp932"),
        ("rules：\n　tie_s：０．００５", "utf-16"),
        ('{"rules": {"tie_s": "0.005"}}', "utf-8-sig"),
    ],
)
def test_a_file_changes_only_what_it_names(load, text, encoding):
    assert load(text, encoding) == Settings(rules=dataclasses.replace(Settings().rules, tie_s=0.005))


def test_an_empty_file_changes_nothing(load):
    assert load("# nothing yet\n") == Settings()


def test_a_leading_zero_is_not_octal(load):
    assert load("field: {gap_mm: 042}").field.gap_mm == 42


def test_a_merge_fills_in_what_is_not_given(load):
    settings = load("rules: &close {tie_s: 0.005, doubtful_above: 0.2}\nchirashi: {tie_s: 0.01, <<: *close}")
    assert (settings.house_rules["chirashi"].tie_s, settings.house_rules["chirashi"].doubtful_above) == (0.01, 0.2)


def test_a_path_is_meant_from_the_settings_file(load, tmp_path):
    assert load("models: {hand_model: 手.task}").models.hand_model == tmp_path / "手.task"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rules:\n  tie_s: 0\n  sylable_s: 1", "line 3: 'sylable_s' is unknown in 'rules'. Did you mean 'syllable_s'"),
        ("Rule:\n  tie_s: 0", "line 1: 'Rule' is unknown in the settings. Did you mean 'rules'"),
        ("rules:\ntie_s: 0", "line 2: 'tie_s' belongs under 'rules:'"),
        ("rules:\n  gap_mm: 40", "line 2: 'gap_mm' belongs under 'field:'"),
        ("rules:\n  tie_s: 0\n  tie_s: 1", "line 3: 'tie_s' is given twice"),
        ("rules:\n  tie_s: 0,5", "line 2: .*tie_s is '0,5', but it should be a valid number"),
        ("rules:\n  tie_s:", "line 2: .*tie_s is empty"),
        ("rules:\n  tie_s: -1", "line 2: .*must be from 0 to 1"),
        ("field:\n  gap_mm: nan", "gap_mm"),
        ("rules:\n  flag_open_points: maybe", "line 2: .*'maybe'"),
        ("rules:\n  tie_s:0", "a space after each colon"),
        ("rules: [", "not YAML"),
        ("- rules", "'name: value' pairs"),
        ("rules: {}\n---\nfield: {}", "line 3: a second document"),
        ("rules: &loop [*loop]", "refers to nothing"),
        ("rules: {[a]: 1}", "line 1: a name is missing"),
        ("[" * 20 + "]" * 20, "nested over"),
        ("[" * 100_000, "nest"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "counting aliases"),
        ("#" * 2**21, "over the limit"),
    ],
    ids=lambda value: value[:25],
)
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(KarutaError, match=f"設定.yaml.*{message}"):
        load(text)

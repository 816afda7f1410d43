"""The .po files hold all that the source and the pages say. `python scripts/messages.py` brings them in step."""

import ast
import re

import pytest
from babel.messages.pofile import read_po

from karuta.languages import words
from referee.messages import PLACEHOLDER
from scripts.messages import CATALOGUES, ROOT, extracted, sources, templates_in

WORDS = re.compile(r"[A-Za-z]{2}[,.:]? [A-Za-z{(]|[A-Za-z}][,.:]? [A-Za-z]{2}")
MARKUP = re.compile(r"</?[a-z]+[ >]")
# The beginnings of strings that read as words, and are for programs, files or logs.
NOT_SHOWN = (
    "SELECT ", "DELETE FROM", "INSERT OR", "CREATE TABLE", "karuta format",
    "{}: line", "{} ms", "karuta ", "# Where the field lies", "A look at ", "-m karuta open",
    "[Desktop Entry]", "@chcp ", "#!/bin/sh", "default-src ", "a card's face, poem or hat",
)  # fmt: skip


@pytest.fixture(scope="module")
def templates():
    return {entry.id for entry in extracted() if entry.id}


@pytest.mark.parametrize("language", ["ja", "zh"])
def test_every_message_is_translated_and_no_translation_is_left_over(templates, language):
    assert sorted(templates - words(language).keys()) == []
    assert sorted(words(language).keys() - templates) == []


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.name)
def test_a_translation_has_the_placeholders_of_its_message(path):
    with path.open("rb") as file:
        entries = [entry for entry in read_po(file, abort_invalid=True) if entry.id]
    assert [e.id for e in entries if set(PLACEHOLDER.findall(e.id)) != set(PLACEHOLDER.findall(e.string))] == []


def test_every_string_that_reads_as_words_is_a_message():
    found = [(path, *each) for path in sources(".py") for each in unmarked(path.read_text("utf-8"))]
    assert [f"{path.relative_to(ROOT)}:{line}: {text}" for path, line, text in found] == []


def test_an_f_string_is_not_a_message():
    source = 'say(f"{path} is new.")\nsay("{path} is here.", path=path)\nwarn("It is gone.")'
    assert list(unmarked(source)) == [(1, "{} is new."), (3, "It is gone.")]


def unmarked(source):
    """Docstrings, patterns and markup aside."""
    tree = ast.parse(source)
    skipped = set(templates_in(tree))
    for node in ast.walk(tree):
        text = ""
        match node:
            case ast.Expr(value=ast.Constant() as other) | ast.keyword(arg="metavar", value=other):
                skipped.add(other)
            case ast.FunctionDef(returns=other) | ast.arg(annotation=ast.Constant() as other):
                skipped.add(other)
            case ast.Call(func=ast.Attribute(value=ast.Name(id="re")), args=[other, *_]):
                skipped.add(other)
            case ast.JoinedStr(values=parts):
                skipped.update(parts)
                text = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
            case ast.Constant(value=str()):
                text = node.value
        if (
            node not in skipped
            and WORDS.search(text)
            and not (MARKUP.search(text) or text.lstrip().startswith(NOT_SHOWN))
        ):
            yield node.lineno, text

"""Brings the .po files in step with the source and the pages. Run it after adding or rewording a message."""

import ast
import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
PACKAGES = ("calibration", "karuta", "reading", "referee", "vision")
CATALOGUES = sorted((ROOT / "karuta/languages").glob("*.po"))
# What takes a template, and as which argument. The errors are those that take what `Message` takes.
TAKERS = {"DocumentError": 1} | dict.fromkeys(
    (
        "Message", "translate", "say", "spoken", "t", "KarutaError", "InUse", "BadValue", "BadCalibration",
        "ChantError", "ColumnsError", "NoField", "NothingSeen", "PoemNameError", "ReadsError", "TypedFileError",
    ),
    0,
)  # fmt: skip

Found = Iterator[tuple[int, None, str, list[str]]]  # as Babel wants it: line, function, template, comments


def sources(*suffixes: str) -> list[Path]:
    paths = [ROOT / "scripts/borrowed.py", *(path for package in PACKAGES for path in (ROOT / package).rglob("*"))]
    return sorted(path for path in paths if path.suffix in suffixes)


def templates_in(tree: ast.AST) -> Iterator[ast.Constant]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr="t" as name), args=args) if name in TAKERS:
                for given in args[TAKERS[name] :][:1]:
                    choices = (given.body, given.orelse) if isinstance(given, ast.IfExp) else (given,)
                    yield from (each for each in choices if isinstance(each, ast.Constant))
            case ast.keyword(arg="help", value=ast.Constant() as text):
                yield text
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                if name.endswith("WORDING") and isinstance(node.value, ast.Dict):  # a game's reasons, by their codes
                    texts = (each.elts[-1] if isinstance(each, ast.Tuple) else each for each in node.value.values)
                    yield from (each for each in texts if isinstance(each, ast.Constant))


def _python(file: IO[bytes], *_: Any, **__: Any) -> Found:
    """Babel's own knows nothing of commands' docstrings, which are their help, and misses calls deep within others."""
    tree, path = ast.parse(file.read()), Path(file.name)
    for template in templates_in(tree):
        yield template.lineno, None, str(template.value), []
    for node in tree.body if path.parent.name == "cli" else ():
        if isinstance(node, ast.FunctionDef) and node.name.strip("_") in (path.stem, "about"):
            for paragraph in (ast.get_docstring(node) or "").split("\n\n"):
                yield node.lineno, None, " ".join(paragraph.split()), []


def _html(file: IO[bytes], *_: Any, **__: Any) -> Found:
    for number, line in enumerate(file.read().decode().splitlines(), 1):
        for template in re.findall(r'\bdata-t(?:-[\w-]+)?="([^"]+)"', line):
            yield number, None, html.unescape(template), []


def extracted() -> Catalog:
    methods: dict[str, Any] = {".py": _python, ".html": _html, ".js": "javascript"}
    catalogue = Catalog()
    for path in sources(*methods):
        with path.open("rb") as file:
            found = extract(methods[path.suffix], file, {"t": None}, options={"parse_template_string": True})
            for line, template, _, _ in sorted(found, key=lambda each: each[0]):
                catalogue.add(template, locations=[(path.relative_to(ROOT).as_posix(), line)])
    return catalogue


def main() -> None:
    template = extracted()
    for path in CATALOGUES:
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(template, update_creation_date=False)
        for entry in catalogue:
            entry.flags.discard("python-format")  # Babel takes "{percent}% for" for one, and msgfmt would refuse it
        with path.open("wb") as file:
            write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
        left = sum(bool(entry.id) and (entry.fuzzy or not entry.string) for entry in catalogue)
        print(f"{path.name}: {left} to translate")


if __name__ == "__main__":
    main()

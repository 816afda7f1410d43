import re
from pathlib import Path

import pytest
from typer.main import get_command

import karuta
from karuta.cli import app
from referee.games import USUAL, games

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("sample_videos/*.md")])


def anchors(page):
    """Of its headings, as GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("game", sorted(games().keys() - {USUAL}))
def test_each_games_example_is_ruled_under_its_file_of_house_rules(game, tmp_path):
    [example] = re.findall(r"```yaml\n(.*?)```", (ROOT / f"docs/games/{game}.md").read_text("utf-8"), re.DOTALL)
    (events := tmp_path / "events.yaml").write_text(example, "utf-8")
    match = karuta.judge(events, config=ROOT / f"configs/{game}.yaml")
    assert match.game == game and all(played.taker and not played.needs_review for played in match.rounds)
    assert match.rounds and (ROOT / f"docs/ja/games/{game}.md").is_file()


def test_every_link_leads_to_a_file_and_to_its_heading():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken


def test_every_page_and_picture_is_linked_to():
    linked = {target for page in PAGES for target, _ in links(page) if target != page.resolve()}
    assert not [
        path for path in (*ROOT.glob("docs/**/*.md"), *ROOT.glob("docs/**/*.png")) if path.resolve() not in linked
    ]


def test_the_reference_gives_each_command_with_all_its_options():
    reference = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    sections = dict(re.findall(r"^## karuta (\w+)\n(.*?)(?=^## |\Z)", reference, re.MULTILINE | re.DOTALL))
    commands = get_command(app).commands
    assert sections.keys() == commands.keys()
    for name, command in commands.items():
        options = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag[0] == "-"}
        assert options <= set(re.findall(r"--[\w-]+", sections[name])), name

import re
from pathlib import Path

import pytest

import karuta
from referee.games import USUAL, games

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("game", sorted(games().keys() - {USUAL}))
def test_each_games_example_is_ruled_under_its_file_of_house_rules(game, tmp_path):
    [example] = re.findall(r"```yaml\n(.*?)```", (ROOT / f"docs/games/{game}.md").read_text("utf-8"), re.DOTALL)
    (events := tmp_path / "events.yaml").write_text(example, "utf-8")
    match = karuta.judge(events, config=ROOT / f"configs/{game}.yaml")
    assert match.game == game and all(played.taker and not played.needs_review for played in match.rounds)
    assert match.rounds and (ROOT / f"docs/ja/games/{game}.md").is_file()


def test_every_link_leads_to_a_file():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"

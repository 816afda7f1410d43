"""A match's rounds, for the terminal."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from karuta.languages import say, translate, translate_reason
from karuta.languages.terminal import printable, terminal_language
from karuta.store.conflicts import conflicts
from karuta.store.formats.record import (
    DealRecord,
    MatchRecord,
    PlayerRecord,
    ReasonRecord,
    RoundRecord,
    StandingRecord,
    TallyRecord,
)
from karuta.store.localised import carried_on, departures_of, players_of
from referee.deck import known_by
from referee.events import UNSEEN
from referee.games import games
from referee.messages import Message

RULING = Message("Ruling")


def print_match(match: MatchRecord, folder: Path | None = None, console: Console | None = None) -> None:
    console = console or Console()
    report = _Report(match, console.encoding)

    def text(words: str, style: str = "") -> Text:
        # Names stay text: no markup, no control codes, and nothing that this console cannot encode.
        return Text(printable(words, console.encoding), style)

    for deal in match["deals"]:
        rounds = [played for played in match["rounds"] if played["deal"] == deal["number"]]
        table = Table(box=box.SIMPLE_HEAD if console.encoding.startswith("utf") else None, pad_edge=False)
        for played in rounds:
            cells = report.cells(played)
            for heading in () if table.columns else cells:
                title, number = text(report.t(heading)), heading in ("#", "Time")
                table.add_column(title, justify="right" if number else "left", no_wrap=heading != RULING)
            table.add_row(*(text(cell, "yellow" * played["needs_review"]) for cell in cells.values()))
        console.print(
            text("   ".join(report.seat(player, deal) for player in players_of(match, deal["number"])), "bold")
        )
        console.print(table)
        for line in report.result(deal, rounds):
            console.print(text(line, "bold"))
    for line in report.remarks():
        console.print(text(line))
    if folder:
        for conflict in conflicts(folder):
            console.print(text(report.t(conflict.message)), soft_wrap=True)
        console.print(text(report.t("Saved in {folder}", folder=folder)), soft_wrap=True)


def print_carried_on(match: MatchRecord, folder: Path, *, named: bool) -> None:
    """`named` if the folder was given with --out."""
    say("Carrying on the match in {folder}. Rounds kept: {rounds}.", folder=folder, rounds=len(match["rounds"]))
    if told := carried_on(match):
        say(told)
        say("For a new match, give --out another folder." if named else "For a new match, press New match on the page.")


def _clock(seconds: float) -> str:
    minutes, tenths = divmod(round(max(seconds, 0) * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def _joined(counts: Mapping[str, int]) -> str:
    return "-".join(map(str, counts.values()))


class _Report:
    def __init__(self, match: MatchRecord, encoding: str) -> None:
        self._match, self._game, self._encoding = match, games()[match["game"]], encoding
        self.language = terminal_language(encoding)
        self._comma = ", " if self.language == "en" else "、"

    def t(self, text: str, /, **params: object) -> str:
        return translate(text, self.language, **params)

    def seat(self, player: PlayerRecord, deal: DealRecord) -> str:
        side, facts = player["side"], [player["name"]]
        if count := deal["cards"].get(side):
            facts.append(self.t("{count} cards", count=count))
        if self._game.playing_hands:
            hand = deal["hands"][side]
            facts.append(self.t("{hand} hand", hand=Message(hand)) if hand else self.t("hand not known"))
        return f"{side}: {self._comma.join(filter(None, facts))}".removesuffix(": ")

    def cells(self, played: RoundRecord) -> dict[str, str]:
        own = self._game.columns(played)
        return {
            "#": str(played["number"]),
            Message("Time"): _clock(played["onset_s"]),
            Message("Poem"): self._poem(played),
            **{heading: self._comma.join(map(self.t, phrases)) for heading, phrases in own.items()},
            **({} if RULING in own else {RULING: translate_reason(played["headline"], self.language)}),
            **dict(self._tallies(played["tallies"])),
            "": "?" if played["needs_review"] else "*" if played["decisions"] else "",
        }

    def _poem(self, played: RoundRecord) -> str:
        if not played["poem"]:
            return ""
        words = played.get("kimariji") or known_by(played["poem"], self._match["verse"])
        return f"{played['poem']:>3} {printable(words, self._encoding).strip('?')}"

    def _tallies(self, tallies: Sequence[TallyRecord]) -> Iterator[tuple[str, str]]:
        for tally in tallies:
            if (values := tally["values"]) is None:
                yield tally["label"], str(tally["value"])
            else:
                yield f"{self.t(tally['label'])}\n" * (len(tallies) > 1) + "-".join(values), _joined(values)

    def result(self, deal: DealRecord, rounds: list[RoundRecord]) -> Iterator[str]:
        last: StandingRecord = rounds[-1] if rounds else deal
        counts, winners = _joined(last["tallies"][0]["values"] or {}), deal["winners"]
        if len(winners) > 1:
            yield self.t("{players} win, {counts}.", players=self._comma.join(winners), counts=counts)
        elif winners:
            yield self.t("{player} wins, {counts}.", player=winners[0], counts=counts)
        else:
            yield self.t("No winner yet, at {counts}.", counts=counts)
        if rounds and (as_ruled := rounds[-1].get("cards_as_ruled")) and as_ruled != rounds[-1]["cards_after"]:
            yield self.t("Had every ruling been followed, it would be {counts}.", counts=_joined(as_ruled))

    def remarks(self) -> Iterator[str]:
        match, rounds = self._match, self._match["rounds"]
        if doubtful := [played for played in rounds if played["needs_review"]]:
            yield "\n" + self.t("To review (?), {count} of {total}:", count=len(doubtful), total=len(rounds))
        doubts = [(played, doubt) for played in doubtful for doubt in played["doubts"]]
        if unseen := [each for each in doubts if each[1]["params"].get("kind") == UNSEEN]:
            yield "  " + self.t(
                "Rounds that were heard and not seen: {count}. Enter them with `karuta open`.", count=len(unseen)
            )
        yield from (self._about(played, doubt) for played, doubt in doubts if doubt["params"].get("kind") != UNSEEN)
        otherwise = [self._about(played, reason) for played in rounds for reason in departures_of(played)]
        if otherwise:
            yield from ("\n" + self.t("Where the count does not follow from the ruling alone:"), *otherwise)
        if any(played["decisions"] for played in rounds):
            yield self.t("* A person decided or confirmed this round.")
        for decision in match["unmatched_decisions"]:
            written = json.dumps(decision, ensure_ascii=False)
            yield self.t("This decision fits no round, and was not applied: {decision}", decision=written)
        yield from (translate_reason(said, self.language) for said in (*match["notes"], *match["calls"]))
        if not match["finished"]:
            yield self.t("Judging was not finished.")

    def _about(self, played: RoundRecord, reason: ReasonRecord) -> str:
        words = translate_reason(reason, self.language)
        return "  " + self.t("Round {number}: {text}", number=played["number"], text=words)

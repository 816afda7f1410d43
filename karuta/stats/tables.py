"""The figures as tables of text, which the terminal and the pages show alike."""

from collections.abc import Iterator
from dataclasses import dataclass

from karuta.languages import translate, translate_reason
from karuta.stats.plays import doubtful, owners_side
from karuta.stats.report import Figures, Report
from karuta.store.formats.record import DealRecord, MatchRecord, RoundRecord
from karuta.store.localised import in_words, names_of
from referee.corrections.asking import joined
from referee.corrections.wording import NOT_ENTERED
from referee.deck import poems
from referee.games import games
from referee.games.competitive import VIOLATIONS
from referee.messages import Message, about
from referee.pictures import LABELS

NOTHING = "-"
# The field as a player sees it, from the far side to their own knees.
ROWS = (("away", 2), ("away", 1), ("away", 0), ("home", 0), ("home", 1), ("home", 2))
WINGS = ("left", "middle", "right")


@dataclass(frozen=True)
class ReportTable:
    title: str
    headings: list[str]
    rows: list[list[str]]


def seconds(time_s: float | None) -> str:
    return NOTHING if time_s is None else f"{time_s:.2f}"


def clock(time_s: float) -> str:
    return "{}:{:02}".format(*divmod(int(max(time_s, 0)), 60))


def percent(share: float | None) -> str:
    return NOTHING if share is None else f"{share:.0%}"


def card(poem: int | None) -> str:
    return f"{poem} {poems()[poem].kimariji}" if poem else "?"


def _taken(figures: Figures) -> str:
    return f"{figures['takes']}/{figures['chances']}"


def _reads(game: str) -> bool:
    return games()[game].verse(games()[game].Rules()) is not None


class Tables:
    def __init__(self, report: Report, language: str) -> None:
        self._report, self._language = report, language

    def t(self, template: str, **values: object) -> str:
        return translate(template, self._language, **values)

    def name(self, player: Figures) -> str:
        if player["name"] or len(self._report.sheets) == 1:
            return str(player["name"] or player["seat"])
        return f"{player['seat']} ({player['progress'][0]['match']})"

    def game(self, name: str) -> str:
        return translate(games()[name].title, self._language)

    def summaries(self) -> Iterator[ReportTable]:
        """One for each game, with a row for each player."""
        for game in dict.fromkeys(player["game"] for player in self._report.players):
            players = [player for player in self._report.players if player["game"] == game]
            rows = [self._summary(player, players) for player in players]
            headings = list(dict.fromkeys(heading for row in rows for heading in row))
            yield ReportTable(self.game(game), headings, [[row.get(each, "0") for each in headings] for row in rows])

    def _summary(self, player: Figures, players: list[Figures]) -> dict[str, str]:
        cells = {self.t("Player"): self.name(player)}
        if len(self._report.sheets) > 1:
            cells[self.t("Matches")] = str(player["matches"])
        cells[self.t("Wins")] = str(player["wins"])
        if not _reads(player["game"]):
            cells[self.t("Turns")] = str(player["takes"])
            return cells | {self._picture(kind): str(n) for kind, n in player["pictures"].items()}
        cells[self.t("Cards taken")] = _taken(player)
        if any(each["home"]["chances"] or each["away"]["chances"] for each in players):
            cells |= {self.t("At home"): _taken(player["home"]), self.t("Away"): _taken(player["away"])}
        cells |= {self.t("Faults"): str(player["faults"]), self.t("Fault rate"): percent(player["fault_rate"])}
        return cells | {self.t("Reaction (s)"): seconds(player["reaction_s"])}

    def _picture(self, kind: str) -> str:
        return translate(LABELS.get(kind, kind), self._language)

    def by_length(self, player: Figures) -> ReportTable:
        headings = [self.t("Kana"), self.t("Cards taken"), self.t("Reaction (s)"), self.t("From the kimariji (s)")]
        rows = [
            [str(each["length"]), _taken(each), seconds(each["reaction_s"]), seconds(each["from_kimariji_s"])]
            for each in player["by_kimariji_length"]
        ]
        return ReportTable(self.t("By length of kimariji"), headings, rows)

    def by_position(self, player: Figures) -> ReportTable:
        """The heat map, for where it cannot be drawn. Left and right are those of the territory's owner."""
        cells = {
            (each["territory"], each["row"], each["wing"]): f"{_taken(each)} {seconds(each['reaction_s'])}".strip(" -")
            for each in player["by_position"]
        }
        territories = {"away": self.t("Away"), "home": self.t("At home")}
        tiers = self.t("front row"), self.t("middle row"), self.t("back row")
        rows = [
            [
                f"{territories[territory]} {tiers[row]}",
                *(cells.get((territory, row, owners_side(territory, side)), "") for side in WINGS),
            ]
            for territory, row in ROWS
        ]
        headings = ["", self.t("Left"), self.t("Middle"), self.t("Right")]
        return ReportTable(self.t("By position"), headings, rows if cells else [])

    def by_card(self, player: Figures, most: int | None = None) -> ReportTable:
        """Slowest first. Cards that were never taken come last, or are left out with `most`."""
        cards = sorted(player["by_card"], key=lambda each: (-(each["reaction_s"] or 0), -each["chances"]))
        cards = [each for each in cards if each["timed"]][:most] if most else cards * _reads(player["game"])
        rows = [[card(each["poem"]), _taken(each), seconds(each["reaction_s"])] for each in cards]
        headings = [self.t("Poem"), self.t("Cards taken"), self.t("Reaction (s)")]
        return ReportTable(self.t("By card, slowest first"), headings, rows)

    def fault_causes(self, player: Figures) -> ReportTable:
        headings = [self.t("Poem read"), self.t("Card touched"), self.t("Both begin"), self.t("Faults")]
        rows = [
            [card(each["read"]), card(each["touched"]), each["shared"] or NOTHING, str(each["faults"])]
            for each in player["fault_causes"]
        ]
        return ReportTable(self.t("What caused the faults"), headings, rows)

    def progress(self, player: Figures) -> ReportTable:
        headings = [self.t("Date"), self.t("Match"), self.t("Wins")]
        rows = [[each["date"][:10], each["match"], str(each["wins"])] for each in player["progress"]]
        if _reads(player["game"]):
            headings += [self.t("Cards taken"), self.t("Faults"), self.t("Reaction (s)")]
            for row, each in zip(rows, player["progress"], strict=True):
                row += [_taken(each), str(each["faults"]), seconds(each["reaction_s"])]
        return ReportTable(self.t("Match by match"), headings, rows if len(rows) > 1 else [])

    def in_doubt(self) -> ReportTable:
        several = len(self._report.sheets) > 1
        headings = [self.t("Match")] * several + [self.t("Round"), self.t("Poem"), self.t("Likeliest ruling")]
        rows = [
            [sheet.name] * several + [str(played["number"]), card(played["poem"]), self._headline(played)]
            for sheet in self._report.sheets
            for played in sheet.in_doubt
        ]
        return ReportTable(self.t("Rounds in doubt, which no figure counts"), headings, rows)

    def _headline(self, played: Figures) -> str:
        return translate_reason(played["headline"], self._language, played["names"])

    def rounds(self, match: MatchRecord, deal: DealRecord) -> ReportTable:
        """Each count follows from the one above it and its own row."""
        rounds = [played for played in match["rounds"] if played["deal"] == deal["number"]]
        names, own = names_of(match, deal["number"]), self._own_columns(rounds)
        headings = [
            self.t("Round"),
            self.t("Time"),
            self.t("Poem"),
            *own,
            self.t("Ruling"),
            "-".join(deal["cards"]),
            "",
        ]
        dealt = ["", "", "", *[""] * len(own), self.t("At the start"), joined(deal["cards"]), ""]
        rows = [
            [
                str(played["number"]),
                clock(played["onset_s"]),
                f"{played['poem']} {played['kimariji']}" if played.get("kimariji") else card(played["poem"]),
                *(column[at] for column in own.values()),
                " ".join((in_words(played, self._language, names), *self._violations(played, names))),
                joined(played["cards_after"]),
                "?" if doubtful(played) else "*" if played["decisions"] else "",
            ]
            for at, played in enumerate(rounds)
        ]
        title = self.t("Deal {number}", number=deal["number"]) if match["deals"][1:] else self.t("Round by round")
        return ReportTable(title, headings, [dealt, *rows] if rows else [])

    def _own_columns(self, rounds: list[RoundRecord]) -> dict[str, list[str]]:
        columns = {}
        if any("card_side" in played for played in rounds):
            columns[self.t("Card")] = [
                "" if each["void"] or each["headline"]["code"] == NOT_ENTERED else each["card_side"] or self.t("dead")
                for each in rounds
            ]
        if any("faults" in played for played in rounds):
            columns[self.t("Faults")] = [
                " ".join(seat for seat, n in played.get("faults", {}).items() for _ in range(n)) for played in rounds
            ]
        return columns

    def _violations(self, played: RoundRecord, names: dict[str, str]) -> Iterator[str]:
        for each in played.get("violations", ()):
            kind = Message(VIOLATIONS.get(each["kind"], each["kind"]))
            yield f"({self.t(about(names.get(each['player'], each['player']), kind))})"

    def uncounted(self, match: MatchRecord) -> ReportTable:
        rows = [
            [clock(each["onset_s"]), card(each["poem"]), translate_reason(was, self._language, names_of(match))]
            for each in match.get("uncounted", ())
            if (was := each["was"])
        ]
        return ReportTable(
            self.t("Rounds that no longer count"), [self.t("Time"), self.t("Poem"), self.t("Ruling")], rows
        )

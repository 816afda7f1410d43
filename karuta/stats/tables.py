"""The figures as tables of text, which the terminal and the pages show alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from karuta.languages import translate, translate_reason
from karuta.stats import terms
from karuta.stats.plays import Play, doubtful
from karuta.stats.report import Figures, Report, slowness_s, weak_cards
from karuta.store.formats.record import DealRecord, MatchRecord, RoundRecord
from karuta.store.localised import in_words, names_of
from referee.corrections.asking import joined
from referee.corrections.wording import NOT_ENTERED
from referee.deck import poems
from referee.games import USUAL, games
from referee.games.competitive import VIOLATIONS
from referee.messages import Message, about
from referee.pictures import LABELS

NOTHING = "-"
# The field as a player sees it, from the far side to their own knees.
ROWS = (("away", 2), ("away", 1), ("away", 0), ("home", 0), ("home", 1), ("home", 2))
WINGS = ("left", "middle", "right")
MOST_ROWS = 12  # of a list that is shown first
MOST_NAMED = 6  # cards in one cell


@dataclass(frozen=True)
class ReportTable:
    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str = ""


def seconds(time_s: float | None) -> str:
    return NOTHING if time_s is None else f"{time_s:.2f}"


def clock(time_s: float) -> str:
    return "{}:{:02}".format(*divmod(int(max(time_s, 0)), 60))


def percent(share: float | None) -> str:
    return NOTHING if share is None else f"{share:.0%}"


def card(poem: int | None) -> str:
    return f"{poem} {poems()[poem].kimariji}" if poem else "?"


def kimariji(poem: int | None) -> str:
    return poems()[poem].kimariji if poem else "?"


def share(figures: Figures) -> str:
    return percent(figures["takes"] / figures["chances"] if figures["chances"] else None)


def _taken(figures: Figures) -> str:
    return f"{figures['takes']}/{figures['chances']}" if figures["chances"] else NOTHING


def _opponents(outing: Figures) -> str:
    return " / ".join(dict.fromkeys(each["opponent"] for each in outing["results"] if each["opponent"]))


def play_terms(play: Play, language: str) -> str:
    """What a player would say of her own round."""
    take = terms.TAKES.get(play.territory or "") if play.took else None
    lost = terms.LOSSES.get(play.territory or "") if play.lost else None
    place, fault = terms.place_seen(play.territory, play.row, play.wing), terms.FAULTS.get(play.fault_kind or "")
    dead = Message("Dead card") if play.territory == "dead" else None
    return terms.listed(language, take or lost or dead, place, fault, terms.LAST_CARDS if play.one_card_each else None)


class RoundTerms(NamedTuple):
    take: str
    faults: dict[str, str]  # by seat


def round_terms(plays: Sequence[Play], language: str) -> RoundTerms:
    """What players would say of a round's take and faults. `plays` are the rows of that round."""
    take = next((play for play in plays if play.took and play.territory in terms.TAKES), None)
    said = [terms.TAKES[take.territory or ""], terms.place_seen(take.territory, take.row, take.wing)] if take else []
    said += [terms.LAST_CARDS] * any(play.one_card_each for play in plays)
    faults = {play.seat: translate(terms.FAULTS[play.fault_kind], language) for play in plays if play.fault_kind}
    return RoundTerms(terms.listed(language, *said), faults)


def _reads(game: str) -> bool:
    return games()[game].verse(games()[game].Rules()) is not None


class Tables:
    def __init__(self, report: Report, language: str) -> None:
        self._report, self.language = report, language

    def t(self, template: str, **values: object) -> str:
        return translate(template, self.language, **values)

    def name(self, player: Figures) -> str:
        if player["name"] or len(self._report.sheets) == 1:
            return str(player["name"] or player["seat"])
        return f"{player['seat']} ({player['progress'][0]['match']})"

    def game(self, name: str) -> str:
        return translate(games()[name].title, self.language)

    def summaries(self) -> Iterator[ReportTable]:
        """One for each game, with a row for each player."""
        for game in dict.fromkeys(player["game"] for player in self._report.players):
            players = [player for player in self._report.players if player["game"] == game]
            rows = [self._summary(player, players) for player in players]
            headings = list(dict.fromkeys(heading for row in rows for heading in row))
            yield ReportTable(self.game(game), headings, [[row.get(each, "0") for each in headings] for row in rows])

    def _summary(self, player: Figures, players: list[Figures]) -> dict[str, str]:
        cells = {self.t("Player"): self.name(player)}
        cells |= self._standing(player, players)
        if not _reads(player["game"]):
            cells[self.t("Turns")] = str(player["takes"])
            return cells | {self._picture(kind): str(n) for kind, n in player["pictures"].items()}
        cells[self.t("Cards taken")] = _taken(player)
        if any(each["home"]["chances"] or each["away"]["chances"] for each in players):
            cells |= {self.t("Home takes"): _taken(player["home"]), self.t("Away takes"): _taken(player["away"])}
        cells |= {self.t("Faults"): str(player["faults"]), self.t("Fault rate"): percent(player["fault_rate"])}
        return cells | {self.t("Reaction (s)"): seconds(player["reaction_s"])}

    def _standing(self, player: Figures, players: list[Figures]) -> dict[str, str]:
        """An unfinished match is neither a win nor a loss."""
        if len(self._report.sheets) == 1 and all(each["matches"] == 1 for each in players):
            return {self.t("Result"): self._results(player["progress"][0])}
        cells = {
            self.t("Matches"): player["matches"],
            self.t("Wins"): player["wins"],
            self.t("Losses"): player["losses"],
        }
        if any(each["unfinished"] for each in players):
            cells[self.t("No result")] = player["unfinished"]
        return {heading: str(count) for heading, count in cells.items()}

    def standing(self, player: Figures) -> str:
        said = self.t("Won {wins}, lost {losses}", wins=player["wins"], losses=player["losses"])
        return self.t("{standing}, unfinished {count}", standing=said, count=n) if (n := player["unfinished"]) else said

    def result(self, result: Figures) -> str:
        return self.t(terms.result(result["won"], result["margin"], result["one_card_each"]))

    def _results(self, outing: Figures) -> str:
        return " / ".join(map(self.result, outing["results"]))

    def _picture(self, kind: str) -> str:
        return translate(LABELS.get(kind, kind), self.language)

    def territories(self, player: Figures) -> ReportTable:
        headings = ["", self.t("Cards taken"), self.t("Take rate"), self.t("Cards lost"), self.t("Reaction (s)")]
        rows = [
            [title, _taken(own), share(own), str(own["lost"]), seconds(own["reaction_s"])]
            for title, own in ((self.t("Home takes"), player["home"]), (self.t("Away takes"), player["away"]))
        ]
        return ReportTable(self.t("Takes at home and away"), headings, rows * any(row[1] != NOTHING for row in rows))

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
        rows = [
            [
                f"{self.t(terms.TERRITORIES[territory])} {self.t(terms.TIERS[row])}",
                *(cells.get((territory, row, terms.owners_side(territory, side)), "") for side in WINGS),
            ]
            for territory, row in ROWS
        ]
        headings = ["", *map(self.t, terms.SIDES.values())]
        return ReportTable(self.t("By position"), headings, rows if cells else [])

    def by_card(self, player: Figures, first: int = MOST_ROWS) -> ReportTable:
        """The `first` rows have room for both kinds of weak card. Every other card follows, slowest first."""
        never, slow = weak_cards(player)
        missed = max(first // 2, first - len(slow))
        weak = [*never[:missed], *slow[: max(first - len(never[:missed]), 0)]]
        weak += [each for each in (*never, *slow) if each not in weak]
        rest = [each for each in player["by_card"] if each not in weak]
        rest.sort(key=lambda each: -slowness_s(each) if each["timed"] else 0)
        rows = [
            [
                card(each["poem"]),
                self.t("Never taken") if each in never else self.t("Slow") if each in slow else "",
                _taken(each),
                seconds(each["reaction_s"]),
                seconds(each["from_kimariji_s"]),
            ]
            for each in (*weak, *rest)
        ]
        headings = [self.t("Poem"), "", self.t("Cards taken"), self.t("Reaction (s)"), self.t("From the kimariji (s)")]
        return ReportTable(self.t("Slow cards, and cards never taken"), headings, rows * _reads(player["game"]))

    def fault_causes(self, player: Figures) -> ReportTable:
        """A row for each family of look-alikes, by the sounds that they share."""
        families: dict[str, list[Figures]] = {}
        for each in player["fault_causes"]:
            families.setdefault(each["shared"] or ("" if each["touched"] else "?"), []).append(each)
        others = {"": self.t("Other cards"), "?": self.t("Card not seen")}
        counts = {shared: sum(each["faults"] for each in own) for shared, own in families.items()}
        rows = [
            [others.get(shared, shared), self._mistakes(families[shared]), str(counts[shared])]
            for shared in sorted(families, key=lambda shared: (shared in others, -counts[shared]))
        ]
        headings = [self.t("Both begin"), self.t("Poem read → card touched"), self.t("Faults")]
        return ReportTable(self.t("Faults by look-alike cards"), headings, rows)

    def _mistakes(self, causes: Sequence[Figures]) -> str:
        said = [
            kimariji(each["read"])
            + f"→{kimariji(each['touched'])}" * bool(each["touched"])
            + f" ×{each['faults']}" * (each["faults"] > 1)
            for each in causes
            if each["read"]
        ]
        return "、".join(said[:MOST_NAMED]) + "…" * bool(said[MOST_NAMED:]) or NOTHING

    def fault_kinds(self, player: Figures) -> ReportTable:
        counts = player["fault_kinds"]
        rows = [[self.t(name), str(counts[kind])] for kind, name in terms.FAULTS.items() if kind in counts]
        return ReportTable(self.t("Kinds of fault"), ["", self.t("Times")], rows)

    def sends(self, player: Figures) -> ReportTable:
        """Of one match, each in turn. Of several, by card, with those that the opponent took most often first."""
        named = [each for each in player["sends"] if each["poem"]]
        if len({(each["match"], each["deal"]) for each in named}) <= 1:
            headings = [self.t("Round"), self.t("Card sent"), self.t("What became of it")]
            rows = [[str(each["round"]), card(each["poem"]), self._fate(each)] for each in named]
        else:
            sent = Counter(each["poem"] for each in named)
            taken = Counter((each["poem"], each["taken_by"]) for each in named if not each["in_doubt"])
            headings = [
                self.t("Card sent"),
                self.t("Times"),
                self.t("The sender took it"),
                self.t("The opponent took it"),
            ]
            rows = [
                [card(poem), *map(str, (sent[poem], taken[poem, "sender"], taken[poem, "opponent"]))]
                for poem in sorted(sent, key=lambda poem: (-taken[poem, "opponent"], -sent[poem], poem))
            ]
        unseen = len(player["sends"]) - len(named)
        note = self.t("Cards that were sent, and not seen or named: {count}.", count=unseen) * bool(unseen)
        return ReportTable(self.t("Cards sent"), headings, rows, note)

    def _fate(self, sent: Figures) -> str:
        if not sent["taken_by"]:
            fate = self.t("Not read before the end")
        elif sent["taken_by"] == "sender":
            fate = self.t("Took it in round {number}", number=sent["taken_in"])
        else:
            fate = self.t("The opponent took it in round {number}", number=sent["taken_in"])
        return (self.t("Sent back. {fate}", fate=fate) if sent["came_back"] else fate) + " ?" * bool(sent["in_doubt"])

    def progress(self, player: Figures) -> ReportTable:
        """A result that was only typed has no takes."""
        outings, two = player["progress"], player["game"] == USUAL
        headings = [self.t("Date"), self.t("Opponent") if two else self.t("Match"), self.t("Result")]
        rows = [[each["date"][:10], _opponents(each) or each["match"], self._results(each)] for each in outings]
        if _reads(player["game"]):
            headings += [self.t("Cards taken"), self.t("Faults"), self.t("Reaction (s)")]
            for row, each in zip(rows, outings, strict=True):
                faults = [result["faults"] for result in each["results"] if result["faults"] is not None]
                row += [_taken(each), str(sum(faults)) if faults else NOTHING, seconds(each["reaction_s"])]
        return ReportTable(self.t("Match by match"), headings, rows[::-1] if len(rows) > 1 else [])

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
        return translate_reason(played["headline"], self.language, played["names"])

    def rounds(self, match: MatchRecord, deal: DealRecord, plays: Sequence[Play]) -> ReportTable:
        """Each count follows from the one above it and its own row."""
        rounds = [played for played in match["rounds"] if played["deal"] == deal["number"]]
        names, own = names_of(match, deal["number"]), self._own_columns(rounds, plays)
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
                " ".join((in_words(played, self.language, names), *self._violations(played, names))),
                joined(played["cards_after"]),
                "?" if doubtful(played) else "*" if played["decisions"] else "",
            ]
            for at, played in enumerate(rounds)
        ]
        title = self.t("Deal {number}", number=deal["number"]) if match["deals"][1:] else self.t("Round by round")
        return ReportTable(title, headings, [dealt, *rows] if rows else [])

    def _own_columns(self, rounds: list[RoundRecord], plays: Sequence[Play]) -> dict[str, list[str]]:
        columns = {}
        said = [round_terms([play for play in plays if play.round == each["number"]], self.language) for each in rounds]
        if any("card_side" in played for played in rounds):
            columns[self.t("Card")] = [
                "" if each["void"] or each["headline"]["code"] == NOT_ENTERED else each["card_side"] or self.t("dead")
                for each in rounds
            ]
            columns[self.t("Take")] = [take for take, _ in said]
        if any("faults" in played for played in rounds):
            columns[self.t("Faults")] = [
                " ".join(
                    [
                        *(seat for seat, n in played.get("faults", {}).items() for _ in range(n)),
                        *dict.fromkeys(kinds.values()),
                    ]
                )
                for played, (_, kinds) in zip(rounds, said, strict=True)
            ]
        return columns

    def _violations(self, played: RoundRecord, names: dict[str, str]) -> Iterator[str]:
        for each in played.get("violations", ()):
            kind = Message(VIOLATIONS.get(each["kind"], each["kind"]))
            yield f"({self.t(about(names.get(each['player'], each['player']), kind))})"

    def uncounted(self, match: MatchRecord) -> ReportTable:
        rows = [
            [clock(each["onset_s"]), card(each["poem"]), translate_reason(was, self.language, names_of(match))]
            for each in match.get("uncounted", ())
            if (was := each["was"])
        ]
        return ReportTable(
            self.t("Rounds that no longer count"), [self.t("Time"), self.t("Poem"), self.t("Ruling")], rows
        )

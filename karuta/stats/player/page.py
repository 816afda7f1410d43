"""A player's page as HTML: the part that the server shows, and the file that she keeps."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from karuta.errors import KarutaError
from karuta.stats import plots
from karuta.stats.markup import Element, tag
from karuta.stats.player.career import Career, Outing
from karuta.stats.player.comments import Comments, comments_for
from karuta.stats.player.highlights import Highlight, highlights
from karuta.stats.player.usual import Usual, edited
from karuta.stats.record import document, folded, own_figures, reaction_note
from karuta.stats.report import Figures
from karuta.stats.tables import Tables, clock, play_terms, seconds, share


def tiles(figures: Figures, tables: Tables, *, rates: bool = False) -> list[tuple[str, str]]:
    """The few figures that a player asks for first. Those that nothing tells are left out."""
    shown = [
        (title, share(own) if rates else f"{own['takes']}/{own['chances']}")
        for title, own in ((tables.t("Home takes"), figures["home"]), (tables.t("Away takes"), figures["away"]))
        if figures["chances"]
    ]
    results = (each for outing in figures["progress"] for each in outing["results"])
    if faults := [each["faults"] for each in results if each["faults"] is not None]:
        mean = f"{sum(faults) / len(faults):.1f}"
        shown.append((tables.t("Faults a match"), mean) if rates else (tables.t("Faults"), str(sum(faults))))
    return shown + [(tables.t("Reaction (s)"), seconds(figures["reaction_s"]))] * bool(figures["timed"])


@dataclass(frozen=True)
class OwnPage:
    career: Career
    chosen: Outing | None
    usual: Usual
    comments: Comments
    problems: list[str]
    tables: Tables

    @classmethod
    def of(cls, root: Path, career: Career, match: str | None, language: str) -> "OwnPage":
        """A file that cannot be read is named, and the rest is shown."""
        usual, comments, problems = career.learned(), Comments({}), []
        try:
            usual = edited(root, career.name, usual)
        except KarutaError as error:
            problems.append(str(error))
        try:
            comments = comments_for(root, career.name)
        except KarutaError as error:
            problems.append(str(error))
        return cls(career, career.outing(match), usual, comments, problems, Tables(career.report, language))

    def part(self) -> Element:
        """The page's script finds its places by their classes."""
        problems = (tag("p.notice", self.tables.t(each)) for each in self.problems)
        return tag("div.statistics.own", *problems, *self._sections())

    def file(self) -> bytes:
        return self._document(tag("div.statistics.own", *self._sections()))

    def layout(self) -> bytes:
        return self._document(tag("div.statistics.own", usual_section(self.usual, self.tables, on_paper=True)))

    def _document(self, body: Element) -> bytes:
        return document(self.career.name, str(date.today()), self.tables.language, body)

    def _sections(self) -> Iterator[Element | None]:
        career, tables = self.career, self.tables
        if not self.chosen:
            yield tag("p.note", tables.t("No match has been recorded under this name yet."))
        else:
            figures = career.figures
            margin = [
                (tables.t("Mean margin"), f"{each:+.1f}") for each in [figures["mean_margin"]] if each is not None
            ]
            yield tag("p.standing", tables.standing(figures))
            yield _tiles([*margin, *tiles(figures, tables, rates=True)])
            yield _outing(self.chosen, self.comments, tables)
            yield _other_comments(career, self.chosen, self.comments, tables)
            yield _all_matches(career, tables)
        yield usual_section(self.usual, tables)


def _all_matches(career: Career, tables: Tables) -> Element | None:
    figures = career.figures if career.outings[1:] else career.figures | {"sends": []}  # they are listed above
    parts = [*folded(tables.progress(figures), tables), *own_figures(figures, tables, whole=False)]
    typed = any(each["typed"] for each in figures["progress"])
    note = tag("p.note", tables.t("A result that was typed in counts for wins, and not for take rates."))
    heading = tag("h2", tables.t("All matches")), note if typed else None, reaction_note(career.report, tables)
    return tag("section.player", *heading, tag("div.figures", *parts)) if parts else None


def _tiles(shown: list[tuple[str, str]]) -> Element | None:
    drawn = [tag("div", tag("dt", title), tag("dd", value)) for title, value in shown]
    return tag("dl.tiles", *drawn) if drawn else None


def _outing(outing: Outing, comments: Comments, tables: Tables) -> Element:
    figures, sheet = outing.figures, outing.sheet
    chosen = {each.play.round: each for each in highlights(outing.plays)}
    # A correction may change the choice, and must not hide what the coach wrote.
    chosen = {play.round: Highlight(play, "") for play in outing.plays if comments.on(sheet, play)} | chosen
    rounds = [_round(outing, chosen[number], comments, tables) for number in sorted(chosen)]
    return tag(
        "section.outing",
        tag("h2", tag("bdi", outing.title(tables))),
        tag("p.standing", outing.result(tables)),
        _tiles(tiles(figures, tables)),
        *(tag("p.note", note) for note in _caveats(outing, tables)),
        tag("h3", tables.t("Rounds to watch again")) if rounds else None,
        tag("div.highlights", *rounds) if rounds else None,
        tag("div.figures", *folded(tables.sends(figures), tables)),
    )


def _caveats(outing: Outing, tables: Tables) -> Iterator[str]:
    if not outing.sheet.folder:
        yield tables.t("Only the result of this match was recorded.")
    elif not outing.sheet.filmed:
        yield tables.t("This match was not filmed.")
    if not outing.deal.counts:
        yield tables.t(
            "This may be a match whose result was typed in, so it counts for no win or loss until they are joined."
        )
    if count := outing.figures["rounds_in_doubt"]:
        yield tables.t("Rounds still in doubt, which no figure counts: {count}.", count=count)


def _other_comments(career: Career, chosen: Outing, comments: Comments, tables: Tables) -> Element | None:
    rounds = [
        _round(outing, Highlight(play, ""), comments, tables, tag("p.note", tag("bdi", outing.title(tables))))
        for outing in career.outings
        if outing is not chosen and outing.sheet.id in comments.by_match
        for play in outing.plays
        if comments.on(outing.sheet, play)
    ]
    title = tag("summary", tables.t("The coach's comments on other matches ({count})", count=len(rounds)))
    return tag("details", title, tag("div.highlights", *rounds)) if rounds else None


def _round(outing: Outing, chosen: Highlight, comments: Comments, tables: Tables, *before: Element) -> Element:
    play, filmed = chosen.play, outing.sheet.filmed
    facts = [
        play_terms(play, tables.language),
        tables.t("{time} s", time=seconds(play.reaction_s)) if play.reaction_s else "",
        tables.t("at {time} in the video", time=clock(play.onset_s)) if filmed else "",
    ]
    return tag(
        "article.highlight",
        *before,
        tag(
            "h4", tag("span", tables.t("Round {number}", number=play.round), " ", tag("span", play.kimariji, lang="ja"))
        ),
        tag("p", tables.t(chosen.why)) if chosen.why else None,
        tag("p.note", " · ".join(filter(None, facts))),
        tag("p.comment", comments.on(outing.sheet, play), data_title=tables.t("The coach's comment")),
        data_match=outing.key,
        data_round=play.round,
        data_take=f"{outing.address}-{play.round}" if filmed else "",
    )


def usual_section(usual: Usual, tables: Tables, *, on_paper: bool = False) -> Element:
    cards, unplaced = usual.cards(), usual.unplaced()
    learned = (
        tables.t("Learned from the opening layouts of filmed matches: {count}.", count=usual.deals)
        if usual.deals
        else tables.t("No filmed match shows an opening layout yet. The cards can be placed by hand.")
    )
    return tag(
        "section.usual",
        tag("h2", tables.t("Usual layout")),
        tag("p.note", learned),
        plots.laid_out(cards, "", tables.language),
        tag(
            "details.unplaced",
            tag("summary", tables.t("Cards with no place yet ({count})", count=len(unplaced))),
            plots.laid_out(unplaced, "", tables.language),
        )
        if unplaced and not on_paper
        else None,
    )

"""What the terminal says of a live match."""

from karuta.cli.table import print_carried_on, print_match
from karuta.languages import say, translate
from karuta.languages.terminal import terminal_language
from karuta.media.live.recorder import free_bytes
from karuta.run.live.match import LiveMatch
from karuta.store.formats.record import MatchRecord
from karuta.store.localised import in_words, names_of
from karuta.web.server import Server
from referee.messages import Message

WAYS = {
    "sound": Message("Listening for the reader on the source's own sound."),
    "microphone": Message("Listening for the reader on the microphone."),
    "reader": Message("The built-in reader begins when the cards are laid and have been memorised."),
    "tap": Message("Tap in each poem on the page as it is read."),
    "reads": Message("The poems are those of the reads file."),
}
MARKS = {"provisional": Message("Provisional"), "needs_review": Message("Unsure")}


class Commentary:
    def __init__(self, *, browser: bool) -> None:
        self._browser = browser
        self._said: dict[int, str] = {}

    def warn(self, warning: str) -> None:
        say("Warning: {warning}", warning=warning, err=True)

    def begin(self, live: LiveMatch, server: Server, *, awake: bool) -> None:
        self._live = live
        if live.carried_on:
            print_carried_on(live.match, live.folder, named=bool(live.options.out))
        else:
            say(
                "The match is kept in {folder}. Free for its video: {size} GB.",
                folder=live.folder,
                size=f"{free_bytes(live.folder) / 1e9:.1f}",
            )
        if live.match["verse"]:
            say(WAYS[live.way])
        if not awake:
            say("This system would not be kept awake. Turn off its sleep yourself.", err=True)
        self._said = self._lines(live.match)
        server.announce(browser=self._browser)

    def changed(self, match: MatchRecord) -> None:
        earlier, self._said = self._said, self._lines(match)
        for number, line in self._said.items():
            if line != earlier.get(number) and not self._live.official:
                say(line)

    def end(self, match: MatchRecord | None) -> None:
        live = self._live
        if match:
            print_match(match, live.folder)
        say(
            "Frames received: {received}. Dropped: {dropped}.",
            received=live.capture.count.received,
            dropped=live.capture.count.dropped,
        )
        if match is None and not live.played_out:
            say("Stopped. No round had been judged yet.")

    def linger(self) -> None:
        say("The page stays up for replays and corrections. Close it, or press Ctrl-C, to stop.")

    def _lines(self, match: MatchRecord) -> dict[int, str]:
        language, lines = terminal_language(), {}
        for played in match["rounds"]:
            counts = "-".join(map(str, (played["tallies"][0]["values"] or {}).values()))
            marks = [translate(mark, language) for field, mark in MARKS.items() if played.get(field)]
            words = [
                in_words(played, language, names_of(match, played["deal"])),
                counts,
                *(f"[{mark}]" for mark in marks),
            ]
            lines[played["number"]] = translate(
                "Round {number}: {text}", language, number=played["number"], text=" ".join(words)
            )
        return lines

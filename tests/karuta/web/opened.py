"""`karuta open` as the browser tests need it: on loopback, with a stand-in for the camera's part, and restartable."""

from contextlib import ExitStack, closing
from threading import Event

from karuta.run.job import Outcome
from karuta.store.formats.header import make_header
from karuta.store.identity import video_at
from karuta.store.writer import MatchWriter
from karuta.web.adding import Adding, Order
from karuta.web.library import Library
from karuta.web.links import Links
from karuta.web.review import review_routes
from karuta.web.server import Server
from tests.karuta.stories import story

LONG = ("Wolfeschlegelsteinhausenbergerdorff Maximiliana", "法性寺入道前関白太政大臣藤原忠通（東京東会）")
# What is wider than its box or than the window, but for fields that are typed in.
CUT_OFF = """() => [...document.querySelectorAll("body *:not(input, select, option, svg *)")]
  .filter((each) => each.checkVisibility())
  .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth + 1
    || (each.clientWidth && each.scrollWidth > each.clientWidth + 1))
  .map((each) => `${each.localName}.${each.className}: ${each.textContent.slice(0, 40)}`)"""


class Opened:
    """Judging waits at 40% while `released` is clear, and then ends as `ending`. `asked` has its jobs."""

    def __init__(self, root):
        self.root, self.port, self.asked, self.ending = root, 0, [], "done"
        self.released, self._running = Event(), ExitStack()
        self.released.set()

    def start(self, share=False):
        """Again, if it is running: on the same port, and with nothing remembered."""
        self.close()
        self.library = Library(self.root)
        self.adding = self._running.enter_context(closing(Adding(self.library, self._judge)))
        routes = review_routes(self.library, self.adding)
        links = Links(self.root.parent / "links.json")
        self.server = self._running.enter_context(Server(routes, port=self.port, share=share, links=links))
        self.port, self.url = self.server.port, self.server.url
        return self

    def close(self):
        self._running.close()

    def link(self, kind, subject=""):
        """The address in a scoped link's QR code."""
        link = self.server.sharing.scoped.issue(kind, str(subject))
        self.server.connect(True)
        return self.server.sharing.urls(link)[0]

    def sent(self, path):
        token = self.adding.uploads.begin(path.name, path.stat().st_size, 1.7e9)
        self.adding.uploads.add(token, 0, path.read_bytes())
        return token

    def add(self, video, **order):
        """Gives the job, once it has ended or is being held."""
        self.adding.add(Order(videos=[self.sent(video)], **order))
        return self.settled()

    def settled(self):
        while self.released.is_set() and any(job["state"] in ("waiting", "judging") for job in self.jobs()):
            Event().wait(0.01)
        return self.jobs()[-1]

    def jobs(self):
        return self.adding.listing("en")

    def _judge(self, job, stopped, progress, warn):
        self.asked.append(job)
        progress(4, 10)
        while not self.released.wait(0.01):
            if stopped():
                return Outcome("stopped")
        options = job.options
        if self.ending != "done":
            return Outcome(self.ending, "It went wrong.")
        sources = [video_at(video) for video in job.videos]
        header = make_header(options.game, options.settings, options.hands, options.players, sources)
        if header.game == "competitive" and not (options.hands or options.settings.given):
            story(job.folder, [player.name for player in header.players], job.videos, overwrite=options.overwrite)
        else:
            MatchWriter(job.folder, header, overwrite=options.overwrite).finish()
        return Outcome("done")

"""One picture of a player's match, for a chat app."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from karuta.clips.lettering import Colour, line
from karuta.stats import plots
from karuta.stats.player.career import Career, Outing
from karuta.stats.player.page import tiles
from karuta.stats.report import Figures, weak_cards
from karuta.stats.tables import Tables, kimariji

WIDTH, TALLEST, MARGIN = 1080, 1350, 48  # chat apps show 4:5 whole, and scale nothing of this size down
PAPER, CARD, INK, FAINT, WHITE = (246, 243, 234), (255, 253, 248), (35, 33, 28), (106, 102, 91), (255, 255, 255)
GREEN, RED, LINE = (44, 94, 67), (185, 58, 38), (220, 214, 197)
INNER = WIDTH - 2 * MARGIN
MOST_CARDS = 6


class _Sheet:
    """Filled from the top down."""

    def __init__(self) -> None:
        self.image, self.y = Image.new("RGB", (WIDTH, TALLEST), PAPER), 0
        self.pen = ImageDraw.Draw(self.image)

    def write(self, text: str, size: int, ink: Colour, ground: Colour, y: int, x: int = MARGIN, wide: int = 0) -> None:
        """From the margin, or else in the middle of that width."""
        drawn = Image.fromarray(line([(text, ink)], size, wide - 16 if wide else INNER, ground))
        self.image.paste(drawn, (x + (wide - drawn.width) // 2 if wide else x, y))

    def add(self, text: str, size: int, ink: Colour = INK, ground: Colour = PAPER) -> None:
        self.write(text, size, ink, ground, self.y)
        self.y += round(1.4 * size)


def picture(career: Career, outing: Outing, language: str) -> bytes:
    """A PNG file. It is as tall as there are things to say."""
    tables, figures, sheet = Tables(career.report, language), outing.figures, _Sheet()
    sheet.pen.rectangle((0, 0, WIDTH, 270), GREEN)
    sheet.y = 22
    sheet.add(career.name, 48, WHITE, GREEN)
    sheet.add(outing.result(tables), 80, WHITE, GREEN)
    sheet.add(outing.title(tables), 34, LINE, GREEN)
    sheet.y = 294
    if shown := tiles(figures, tables):
        _tiles(sheet, shown)
    if leads := outing.leads:
        sheet.add(tables.t("The lead, in cards"), 26, FAINT)
        _lead(sheet, leads)
    if figures["by_position"]:
        _heat_map(sheet, figures, language)
    never, slow = weak_cards(figures)
    for title, cards in ((tables.t("Never taken"), never), (tables.t("Slow"), slow)):
        if cards:
            named = "・".join(kimariji(each["poem"]) for each in cards[:MOST_CARDS])
            sheet.add(f"{title}　{named}{'…' * bool(cards[MOST_CARDS:])}", 32)
    sheet.add(tables.t("In all: {standing}", standing=tables.standing(career.figures)), 32, FAINT)
    sheet.image.crop((0, 0, WIDTH, min(sheet.y + 24, TALLEST))).save(file := BytesIO(), "PNG")
    return file.getvalue()


def _tiles(sheet: _Sheet, shown: Sequence[tuple[str, str]]) -> None:
    wide = (INNER + 12) // len(shown) - 12
    for at, (title, value) in enumerate(shown):
        x = MARGIN + at * (wide + 12)
        sheet.pen.rounded_rectangle((x, sheet.y, x + wide, sheet.y + 130), 14, CARD, LINE, 2)
        sheet.write(title, 26, FAINT, CARD, sheet.y + 10, x, wide)
        sheet.write(value, 52, INK, CARD, sheet.y + 48, x, wide)
    sheet.y += 146


def _lead(sheet: _Sheet, leads: Sequence[int]) -> None:
    """Hers upwards."""
    high, low, tall = max(*leads, 0), min(*leads, 0), 150
    step, scale = (INNER - 70) / len(leads), tall / max(high - low, 1)
    level = sheet.y + 8 + high * scale
    for at, ahead in enumerate(leads):
        x, (top, bottom) = MARGIN + 70 + at * step, sorted((level, level - ahead * scale))
        sheet.pen.rectangle((x + 0.1 * step, top, x + 0.9 * step, bottom), GREEN if ahead > 0 else RED)
    sheet.pen.line((MARGIN + 70, level, WIDTH - MARGIN, level), FAINT, 2)
    sheet.write(f"{high:+}" if high else "0", 24, FAINT, PAPER, sheet.y)
    sheet.write(f"{low:+}" if low else "0", 24, FAINT, PAPER, sheet.y + tall - 16)
    sheet.y += tall + 32


def _heat_map(sheet: _Sheet, figures: Figures, language: str) -> None:
    wide, tall = INNER // 3, 84
    for patch in plots.patches(figures["by_position"], language):
        x, y = MARGIN + patch.across * wide, sheet.y + patch.down * tall + 14 * (patch.down > 2)
        red, green, blue = bytes.fromhex(patch.colour[1:])
        sheet.pen.rounded_rectangle((x + 3, y, x + wide - 3, y + tall - 6), 8, ground := (red, green, blue))
        sheet.write(patch.name, 22, INK, ground, y + 2, x, wide)
        sheet.write(f"{patch.time}　{patch.taken}".strip(), 30, INK, ground, y + 32, x, wide)
    sheet.y += 6 * tall + 26

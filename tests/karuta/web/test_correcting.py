"""Putting a match right on the match page, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from karuta.store.addresses import id_of
from karuta.store.folder import DECISIONS, log_at
from karuta.store.formats.header import make_header
from karuta.store.writer import MatchWriter
from referee import events as e
from tests.karuta.store.test_corrections import DOUBTFUL, FIRST, MATCH, A, B, mat, take
from tests.karuta.stories import numbered, story
from tests.karuta.web.opened import CUT_OFF, LONG

expect.set_options(timeout=30_000)


@pytest.fixture
def review(opened, visit):
    def review(*events, players="Aoi,Ren", game=None, **how):
        writer = MatchWriter(folder := opened.root / "final", make_header(game, players=players))
        writer.commit(events)
        writer.finish()
        return visit(f"{opened.url}/matches/{id_of(folder)}", **how)

    return review


def press(within, name):
    page = getattr(within, "page", within)
    page.wait_for_timeout(360)  # a finger does not land twice at once
    within.get_by_role("button", name=name, exact=True).first.click()


def counts(page, *expected):
    expect(page.locator("#standing .count")).to_have_text(list(map(str, expected)))


def more(page, what):
    press(page, "More…")
    return page.locator(f"dialog [data-what={what}]")


def test_a_correction_reaches_the_count_the_record_and_the_library_across_a_restart(review, opened):
    page = review(*MATCH)
    press(page.locator("[data-what=taker]"), "B Ren")
    press(page.locator("dialog"), "The camera saw it wrongly")
    counts(page, 4, 2)
    page.keyboard.press("k")
    counts(page, 4, 1)
    address = page.url.partition("/matches/")[2]
    opened.start()
    page.goto(f"{opened.url}/matches/{address}")
    counts(page, 4, 1)
    page.keyboard.press("u")
    expect(page.get_by_role("alert")).to_contain_text("Undone: Round 1 · Really kept by · Ren")
    counts(page, 3, 3)
    press(page.locator("#doubts"), "The players settled it so")
    expect(page.locator(".departures")).to_contain_text("The players settled it as Aoi's take")
    press(page, "Undo")
    expect(page.locator(".departures")).to_contain_text("counted as if Aoi")
    press(page, "Redo")
    expect(page.locator("#doubts")).to_be_hidden()
    page.goto(page.get_by_role("link", name="Record to print").evaluate("link => link.href"))
    expect(page.locator(".rounds tr").nth(2)).to_contain_text(
        re.compile("Ren takes it. The players settled.*sent 1.3-3")
    )


def test_the_count_the_end_and_the_rounds_can_all_be_changed(review):
    page = review(*MATCH)
    form = more(page, "count")
    form.get_by_label("Aoi").fill("5")
    form.get_by_label("Ren").fill("1")
    press(form, "Set")
    expect(page.locator(".uncounted")).to_contain_text("Aoi takes it.")
    expect(page.locator(".chip:disabled")).to_have_count(1)
    press(page, "Undo")
    press(more(page, "round"), "After this one")
    expect(page.locator("#number")).to_have_text("2 / 4")
    press(page.locator("[data-what=taker]"), "A Aoi")
    press(page.locator("#doubts"), "On Aoi's side")
    counts(page, 2, 3)
    press(more(page, "void"), "Strike it out")
    counts(page, 3, 3)
    press(page, "Say who won")
    press(page.locator("dialog"), "B Ren")
    page.locator("[data-round='4']").click()
    expect(page.locator("#standing [data-seat=B]")).to_contain_text("Winner")


def test_a_misread_card_is_renamed_and_a_second_match_is_named(review):
    page = review(*FIRST, e.Reading(40, 35), e.Touch(40.8, "B", 52), mat(100, A, B, deal=True), *take(120, "B", 51))
    page.locator("[data-round='2']").click()
    renaming = more(page, "card")
    press(renaming, "The name that it was given")
    page.wait_for_timeout(360)
    page.locator(".poems button").first.click()
    press(renaming, "Rename")
    expect(page.locator(".headline")).to_contain_text("Ren takes it.")
    press(page, "Names")
    page.locator(".names input").last.fill("Mio")
    page.keyboard.press("Escape")
    page.locator("[data-round='3']").click()
    expect(page.locator(".headline")).to_contain_text("Mio takes it.")
    page.locator("[data-round='2']").click()
    expect(page.locator(".headline")).to_contain_text("Ren takes it.")


def test_a_card_that_could_not_be_read_is_named_from_the_layout(review):
    nameless = e.PlacedCard(1001, "B", 1, 300.0, 135.0)
    page = review(e.Layout(0, (*mat(0, A, B).cards, nameless)), *take(20, "A", 21))
    page.locator("#layout .card", has_text="?").click()
    page.get_by_role("searchbox").fill("ちは")
    page.keyboard.press("Enter")
    expect(page.locator("#layout .card[data-poem='17']")).to_be_visible()


def test_a_double_tap_is_one_and_what_is_pressed_with_no_connection_waits(review, opened):
    page = review(*DOUBTFUL)
    page.locator("[data-doubt^=too_close]").get_by_role("button").first.dblclick()
    expect(page.locator(".ask")).to_have_count(1)
    press(page.locator("[data-what=taker]"), "A Aoi")
    page.context.set_offline(True)
    press(page.locator("[data-what=faults] [data-seat=A]"), "1")
    press(page.locator("[data-what=faults] [data-seat=B]"), "0")
    expect(page.locator(".outbox")).to_contain_text("Waiting to be saved")
    page.context.set_offline(False)
    expect(page.locator(".outbox")).to_be_hidden()
    log = log_at(opened.root / "final" / DECISIONS)
    assert [entry["what"] for entry in log] == ["answer", "faults", "faults"] and log[-1]["value"] == {"A": 1, "B": 0}


def test_a_doubt_shows_its_frames_and_space_presses_its_answer(opened, visit, tmp_path):
    folder = story(opened.root / "final", videos=numbered(tmp_path)[0])
    page = visit(f"{opened.url}/matches/{id_of(folder)}#3")
    expect(page.locator(".ask strong")).to_have_text("Who got to はなの first?")
    expect(page.locator(".ask .shot small")).to_contain_text(["0:10.900", "0:10.933", "0:11.000"])
    page.locator(".ask").get_by_role("button", name="Aoi").focus()
    page.keyboard.press(" ")
    expect(page.locator(".headline")).to_have_text("Aoi takes it and sends 1.Decided by a person")
    page.wait_for_timeout(360)  # a key does not land twice at once
    (fault := page.locator("[data-what=faults] [data-seat=B] button").nth(1)).focus()
    page.keyboard.press(" ")
    expect(fault).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".outbox")).to_be_hidden()
    expect(fault).to_be_focused()


# The strip of rounds scrolls, and a picture is zoomed inside its frame.
ASIDE = "() => document.querySelectorAll('#timeline, #stage').forEach((each) => each.remove())"


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "laptop"])
def test_the_ruling_the_count_and_the_buttons_are_in_view_together(opened, visit, tmp_path, phone):
    folder = story(opened.root / "final", LONG, numbered(tmp_path)[0])
    for language in ("en", "ja", "zh"):
        page = visit(f"{opened.url}/matches/{id_of(folder)}#3", language, phone)
        if not phone:
            page.set_viewport_size({"width": 1366, "height": 650})
        expect(page.locator("#statistics table").first).to_be_attached()
        for part in ("#standing", ".headline", ".acts", "[data-what=taker]"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1, timeout=3000)
        page.evaluate(ASIDE)
        assert page.evaluate(CUT_OFF) == []

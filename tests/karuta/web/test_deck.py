"""`karuta deck`, from rendered photos to the page."""

import json
import shutil

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from karuta.store.decks import Deck, DeckCard, load_deck, read_deck
from karuta.web.deck import deck_routes
from simulator import random_scene
from simulator.faces import MARGIN_MM, PRINT_PX_MM
from simulator.faces import Deck as TakingDeck
from simulator.portraits import PictureDeck
from simulator.snapshots import Shot, in_rows, photograph, strewn
from tests.karuta.command import karuta
from tests.karuta.web.opened import CUT_OFF, LONG

POEMS = [17, 9, 47, 1, 33, 60, 84, 10]


@pytest.fixture(scope="module")
def printed():
    return PictureDeck(np.random.default_rng(3))


@pytest.fixture(autouse=True)
def decks(tmp_path, monkeypatch):
    monkeypatch.setenv("KARUTA_DECKS", str(tmp_path / "decks"))
    return tmp_path / "decks"


def photo(path, printed, poems, shot, scattered=False):
    rng = np.random.default_rng(1)
    places = strewn(len(poems), 3, rng) if scattered else in_rows(len(poems), 3, 12, rng)
    cv2.imwrite(str(path), photograph([printed.scan(poem) for poem in poems], places, random_scene(4), shot)[0])
    return path


def scans(folder, printed, poems):
    folder.mkdir()
    for poem in poems:
        cv2.imwrite(str(folder / f"{poem:03}.png"), printed.scan(poem))
    return folder


def test_overlapping_photos_make_one_deck_that_names_small_cards(printed, tmp_path):
    first = photo(tmp_path / "一枚目.jpg", printed, POEMS[:6], Shot(300, 12, 90))
    second = photo(tmp_path / "second.jpg", printed, POEMS[4:], Shot(260, 5, 178))
    code, said = karuta("deck", first, second, "--name", "おばあちゃん", "--no-page")
    assert code == 0 and "おばあちゃん: 8 of 100 cards" in said
    assert sorted(card.poem for card in load_deck().cards) == sorted(POEMS)

    small = photo(tmp_path / "small.jpg", printed, [*POEMS, 50], Shot(80, 25, 40, 1.1, 6, 0.5), scattered=True)
    _, said = karuta("cards", small, "--deck", "おばあちゃん", "--json")
    assert [card["poem"] for card in json.loads(said.splitlines()[-1])] == sorted(POEMS)


def test_a_deck_is_corrected_on_the_page(printed, tmp_path, serve, visit):
    folder = scans(tmp_path / "scans", printed, [17, 33, 47])
    assert karuta("deck", folder, "--no-page")[0] == 0
    faces = {poem: card.face for poem, card in load_deck().named.items()}
    page = visit(serve(deck_routes(load_deck().folder)), phone=True)
    page.locator("[data-poem='17'] .poet").click()
    page.get_by_role("searchbox").fill("友則")
    page.keyboard.press("Enter")
    expect(page.locator(".card.unsure")).to_have_attribute("data-poem", "17")
    assert (load_deck().named[33].face, load_deck().unsure) == (faces[17], [17])

    page.get_by_role("button", name="That is right").click()
    expect(page.locator(".card.unsure")).to_have_count(0)
    page.locator("[data-poem='33'] select").select_option("tall_cap")
    expect(page.locator("[data-poem='33'] select")).not_to_have_class("guess")
    page.locator("[data-poem='47']").get_by_role("button", name="Turn it round").click()
    expect(page.locator(f"[src$='{faces[47]}']")).to_have_count(0)
    page.locator("[data-poem='17']").get_by_role("button", name="Remove").click()
    page.locator("dialog .primary").click()
    expect(page.locator(".card")).to_have_count(2)
    deck = load_deck()
    assert {poem: card.hat for poem, card in deck.named.items()} == {33: "tall_cap", 47: None}
    assert deck.picture(deck.named[47])[:150].mean() < deck.picture(deck.named[47])[-150:].mean()


def test_bad_input_is_refused_and_stores_nothing(printed, tmp_path, decks, monkeypatch):
    good = scans(tmp_path / "scans", printed, [17])
    cv2.imwrite(str(bare := tmp_path / "bare.jpg"), np.full((300, 400, 3), 120, np.uint8))
    for arguments, message in [
        ([bare], "No picture card was found"),
        ([good, tmp_path / "missing.jpg"], "There is no file"),
        ([good, "--name", "../up"], "cannot be a deck's name"),
        ([], "No picture deck is enrolled"),
    ]:
        code, said = karuta("deck", *arguments, "--no-page")
        assert code == 1 and message in said and not decks.exists()

    karuta("deck", good, "--no-page")
    monkeypatch.setattr("karuta.prepare.enrolling.SPARE_CARDS", -99)
    assert "--name" in karuta("deck", scans(tmp_path / "more", printed, [9]), "--no-page")[1]
    shutil.copytree(decks / "deck", decks / "other")
    assert "deck, other" in karuta("deck", "--no-page")[1]
    (decks / "other/deck.json").write_text("{")
    assert "damaged" in karuta("deck", "--name", "other", "--no-page")[1]


def made(folder, printed, *cards):
    """A deck of cards that are each a poem and the rest of a `DeckCard`."""
    deck = Deck(folder)
    return deck.saved(tuple(DeckCard(deck.keep_face(printed.scan(card[0])), *card) for card in cards))


def test_a_double_click_confirms_one_thing_and_nothing_moves(printed, tmp_path, serve, visit):
    deck = made(tmp_path / "deck", printed, (17, 0.5), (33, 0.5), (35, 0.5))
    page = visit(serve(deck_routes(deck.folder)), phone=True)

    def places():
        controls = page.locator(".task button, .poet, select, [type=checkbox], .quiet")
        return controls.evaluate_all("all => all.map((each) => each.getBoundingClientRect().top + scrollY)")

    expect(page.locator(".card.unsure")).to_have_count(3)
    before = places()
    page.get_by_role("button", name="That is right").first.dblclick()
    expect(page.locator(".card.unsure")).to_have_count(2)
    expect(page.locator(".poet").first).to_be_focused()
    assert places() == before
    page.get_by_role("button", name="Every poem is right").dblclick(delay=100)
    expect(page.locator(".card.unsure")).to_have_count(0)
    assert places() == before
    assert [card.hat for card in read_deck(deck.folder).cards] == [None] * 3


def test_the_second_half_of_a_double_click_ticks_nothing_behind_a_dialog(printed, tmp_path, serve, visit):
    page = visit(serve(deck_routes(made(tmp_path / "deck", printed, (17, 1.0)).folder)))
    page.get_by_role("checkbox").scroll_into_view_if_needed()
    box = page.get_by_role("checkbox").bounding_box()
    page.evaluate("""() => {
      const cover = document.body.appendChild(document.createElement("button"));
      Object.assign(cover.style, { position: "fixed", inset: 0, width: "100%", height: "100%" });
      cover.onclick = () => cover.remove();
    }""")
    page.mouse.dblclick(box["x"] + 5, box["y"] + 5)
    expect(page.locator("body > button")).to_have_count(0)
    assert not page.get_by_role("checkbox").is_checked()


def test_a_hat_and_a_dais_stay_with_their_card_through_a_mistake_and_a_restart(printed, tmp_path, serve, visit):
    deck = made(tmp_path / "deck", printed, (33, 1.0, (), "tall_cap", True), (9, 1.0, (), None, True))
    for poem, typed in ((9, "きのとものり"), (33, "komachi")):
        page = visit(serve(deck_routes(deck.folder)))
        page.locator(f"[data-poem='{poem}'] .poet").click()
        page.get_by_role("searchbox").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".card.unsure")).to_have_attribute("data-poem", str(poem))
        assert page.request.post(page.url + "api/deck/confirm", data={"what": "poems"}).ok
        assert page.request.post(page.url + "api/deck/confirm", data={"what": "hats"}).ok
    cards = read_deck(deck.folder).cards
    assert [(card.poem, card.worn, card.dais) for card in cards] == [(33, "tall_cap", True), (9, None, True)]


@pytest.mark.parametrize("gap_mm", [12, 0])
def test_taking_cards_are_named_as_such(tmp_path, decks, gap_mm):
    places = in_rows(6, 3, gap_mm, np.random.default_rng(1))
    image = photograph([taking_card(poem) for poem in POEMS[:6]], places, random_scene(4), Shot(200, 5, 178))[0]
    cv2.imwrite(str(tmp_path / "photo.jpg"), image)
    code, said = karuta("deck", tmp_path / "photo.jpg", "--no-page")
    assert code == 1 and "These are taking cards" in said and not decks.exists()


def test_a_stray_taking_card_is_left_out(printed, tmp_path):
    folder = scans(tmp_path / "scans", printed, [17, 33])
    cv2.imwrite(str(folder / "009.png"), taking_card(9))
    assert "left out: 1" in karuta("deck", folder, "--no-page")[1] and set(load_deck().named) == {17, 33}


def taking_card(poem):
    margin, sheet = MARGIN_MM * PRINT_PX_MM, TakingDeck(np.random.default_rng(2))._print(poem, np.random.default_rng(2))
    return np.ascontiguousarray(sheet[margin:-margin, margin:-margin, ::-1], np.uint8)


@pytest.mark.parametrize("locale", ["en", "ja", "zh"])
def test_nothing_is_cut_off(printed, tmp_path, serve, visit, locale):
    deck = made(tmp_path / LONG[0], printed, (76, 0.5), (91, 1.0), (2, 1.0), (10, 0.5), (17, 1.0))
    page = visit(serve(deck_routes(deck.folder)), locale)
    for width, height in ((390, 844), (1366, 650)):
        page.set_viewport_size({"width": width, "height": height})
        page.locator(".poet").first.dispatch_event("click")
        assert page.evaluate(CUT_OFF) == []
        page.keyboard.press("Escape")

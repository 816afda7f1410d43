"""Finding a poem by whatever a person types."""

import re

import jaconv
import pytest
from playwright.sync_api import expect

from reading.spellings import spellings
from referee.deck import poems

FIRST = {
    17: "17 １７ 17番 No.17 ちは チハ ﾁﾊ chiha tiha ＣＨＩＨＡ ちh 千早振る 神代 からくれない 業平 なりひら narihira",
    1: "あきの akino 秋の田 わかころもてはつ 衣手は露 天智 てんじ tenji",
    2: "衣干す koromohosucho 持統 jitō",
    9: "花の色は 小町 こまち komachi",
    10: "せみまる semimaru 蝉丸 これやこの",
    26: "おぐ をぐ ogu wogu 小倉山",
    57: "紫式部 むらさきしきぶ murasaki めぐり逢ひて 巡り",
    60: "おおえ おほえ ooe ōe 大江山",
    62: "せいしょうなごん seishonagon seisyounagon Shōnagon",
    77: "瀬をはやみ 崇徳 sutoku seohayami",
    91: "蟋蟀 きりぎりす",
    97: "定家 藤原定家 ていか teika さだいえ 来ぬ人を",
    100: "100 ももしきや 百敷 juntoku",
}


@pytest.fixture
def page(opened, visit):
    return visit(opened.url)


def fitting(page, texts, poets_first=False):
    script = """async ([texts, poetsFirst]) => {
      const { poems } = await import("/static/common.js");
      const { poemsFitting } = await import("/static/searching.js");
      return texts.map((text) => poemsFitting(text, Object.values(poems), poetsFirst).map(({ number }) => number));
    }"""
    return dict(zip(texts, page.evaluate(script, [list(texts), poets_first]), strict=True))


def test_a_poem_is_found_in_any_script(page):
    wanted = {text: [number] for number, texts in FIRST.items() for text in texts.split()}
    assert {text: found[:1] for text, found in fitting(page, wanted).items()} == wanted


def test_every_kimariji_verse_and_poet_finds_its_poem(page):
    def romaji(kana):
        return jaconv.kana2alphabet(kana)

    verses = {
        text: [number]
        for number, poem in poems().items()
        for text in (poem.kimariji, romaji(poem.kimariji), poem.torifuda, spellings()[number].upper)
    }
    assert {text: found[:1] for text, found in fitting(page, verses).items()} == verses
    poets = {
        text: number
        for number, poem in poems().items()
        for text in (poem.poet, *spellings()[number].poet, romaji(spellings()[number].poet[0]))
    }
    assert [text for text, found in fitting(page, poets, True).items() if poets[text] not in found[:2]] == []


def test_the_verses_in_kanji_are_the_decks():
    for number, poem in poems().items():
        for written, kana in (
            (spellings()[number].upper, poem.upper_kana),
            (spellings()[number].lower, poem.lower_kana),
        ):
            assert re.fullmatch(re.sub("[^ぁ-ん]+", ".+", written), kana.replace(" ", "")), number


def test_the_chooser_says_when_nothing_fits_and_enter_takes_the_best(page):
    page.evaluate("import('/static/chooser.js').then(({ choosePoem }) => choosePoem((poem) => (window.chosen = poem)))")
    for text in ("１０１", "(xq"):
        page.locator("dialog input").fill(text)
        page.keyboard.press("Enter")
        expect(page.locator("dialog .notice")).to_be_visible()
    page.locator("dialog input").fill("mu")
    page.keyboard.press("Enter")
    assert page.evaluate("window.chosen") == 87

"""Phones and the laptop's open page, when a server with --share is started again."""

from playwright.sync_api import expect

from tests.karuta.stories import story

expect.set_options(timeout=30_000)


def test_a_phone_is_told_to_scan_again_and_the_code_on_show_works(opened, visit):
    story(opened.root / "final")
    laptop = visit(opened.start(share=True).url)
    laptop.locator(".share:visible, .connect").click()
    old = laptop.locator(".qr code").inner_text()
    phone = visit(old, "ja", phone=True)
    expect(phone.locator("a.match")).to_be_visible()
    expect(phone.locator(".tools")).to_have_count(0)

    opened.close()
    expect(phone.locator("#lost")).to_contain_text("Wi-Fi")
    expect(laptop.locator(".qr")).to_have_count(0)
    (new,) = opened.start(share=True).server.sharing.links
    expect(phone.locator("#lost")).to_contain_text("QRコードをもう一度")
    expect(laptop.locator(".qr code")).to_have_text(new)
    tab = phone.context.new_page()
    assert tab.goto(old).status == 403
    expect(tab.locator("h2")).to_contain_text("QRコードをもう一度")

    tab.goto(new)
    expect(tab.locator("a.match")).to_be_visible()
    expect(phone.locator("#lost")).to_be_hidden()
    assert "key" not in tab.url and phone.evaluate("fetch('/api/links').then((answer) => answer.json())") == []


def test_the_laptops_page_offers_the_code_once_there_is_one(opened, visit):
    laptop = visit(opened.url)
    expect(laptop.locator(".empty")).to_be_visible()
    expect(laptop.get_by_role("button", name="Share")).to_have_count(0)
    opened.close()
    expect(laptop.locator("#lost")).to_be_visible()
    (link,) = opened.start(share=True).server.sharing.links
    laptop.locator(".share:visible, .connect").click()
    expect(laptop.locator(".qr code")).to_have_text(link)
    opened.start()
    expect(laptop.locator("dialog")).to_contain_text("Let phones in")

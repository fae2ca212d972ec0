"""The start page."""

import re
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Page, expect

TABLE = re.compile("/table#")


def test_a_first_visit_and_a_plain_one_later(
    server: Any, open_page: Callable[..., Page], assert_accessible: Callable[[Page], None]
) -> None:
    page = open_page("/")
    expect(page.get_by_role("heading", name="Open your link to begin")).to_be_visible()
    assert_accessible(page)
    page.goto(server.start_link)
    page.get_by_label("Name").fill("<b>Thursdays</b>")
    page.get_by_label("Game").select_option("wot")
    page.get_by_label("Name").press("Enter")
    expect(page).to_have_url(TABLE)

    page.goto("/#wrong")
    expect(page.get_by_text("does not open this start page")).to_be_visible()
    page.goto("/")
    page.get_by_role("button", name="Castles & Crusades").click()
    expect(page).to_have_url(TABLE)
    page.go_back()
    expect(page.get_by_role("listitem")).to_have_count(2)
    assert_accessible(page)
    page.get_by_role("link", name="<b>Thursdays</b>").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Thursdays</b>")


def test_a_damaged_campaign_and_an_import_on_a_phone(
    server: Any, open_page: Callable[..., Page], assert_accessible: Callable[[Page], None]
) -> None:
    export = server.api(server.found("wot")["token"], "GET", "/export/campaign.json").content
    (server.folder / "old.db").write_text("not a campaign" * 20)
    page = open_page(server.start_link, phone=True, dark=True)
    expect(page.get_by_role("listitem").last).to_contain_text("damaged")

    def upload(content: bytes) -> None:
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Import an export").click()
        chooser.value.set_files({"name": "campaign.json", "mimeType": "application/json", "buffer": content})

    upload(b"nonsense")
    expect(page.get_by_role("alert")).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    assert_accessible(page)
    upload(export)
    expect(page.get_by_role("heading", level=1)).to_have_text("Wheel of Time example")

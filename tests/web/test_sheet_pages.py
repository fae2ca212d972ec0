"""Adding characters and changing their sheets."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, expect

Opener = Callable[..., Page]


def click(within: Page | Locator, name: str) -> None:
    within.get_by_role("button", name=name, exact=True).click()


def top(page: Page) -> Locator:
    return page.locator("dialog[open]").last


def newest(page: Page) -> Locator:
    return page.locator("#log li").first


def row(page: Page, name: str) -> Locator:
    return page.locator(".fighter", has_text=name)


def submit(page: Page) -> None:
    top(page).locator("button.primary").click()
    expect(page.locator("dialog")).to_have_count(0)


def test_a_campaign_is_peopled_from_nothing(server: Any, open_page: Opener, tmp_path: Path) -> None:
    page = open_page(server.found("cnc", example=False)["link"])
    click(page, "Add someone")
    page.get_by_label("Paste stat lines").fill("Orc x 2 (HD 1d8, AC 13, spear 1d6, saves P)")
    page.get_by_label("Hidden from players").check()
    click(page, "Add to the table")
    expect(row(page, "Orc 2")).to_contain_text("hidden")

    click(page, "Add")
    page.get_by_text("Make a character", exact=True).click()
    top(page).get_by_role("textbox", name=re.compile("^Name")).fill("Wren")
    click(page, "Roll them up")
    click(page, "Add to the table")
    click(page, "Sheet of Wren")
    page.get_by_text("Edit the sheet").click()
    text = top(page).get_by_role("textbox")
    text.fill("xp = 77\n" + re.sub(r"(?m)^xp = .*\n", "", text.input_value()))
    submit(page)
    expect(newest(page)).to_contain_text("Wren")

    click(page, "Export")
    for offer in top(page).locator(".deeds button").all():
        with page.expect_download() as download:
            offer.click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    assert "xp = 77" in (tmp_path / "party.toml").read_text()
    click(page, "Close")

    click(page, "Add")
    page.get_by_label("Or upload a file").set_input_files(tmp_path / "party.csv")
    click(page, "Add to the table")
    expect(row(page, "Wren")).to_have_count(2)

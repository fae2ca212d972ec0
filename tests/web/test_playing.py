"""An evening at the table, through the pages."""

import re
from collections.abc import Callable
from typing import Any

import pytest
from playwright.sync_api import Locator, Page, expect

HIDDEN = "Unseen lurker"
MARKUP = "<img src=x onerror=alert(1)>"
Open = Callable[..., Page]


class Table:
    """An example campaign, in which characters 1 to 4 are the party and 5 to 8 the foes."""

    def __init__(self, server: Any, game: str) -> None:
        self.server, self.campaign = server, server.found(game)
        self.names = {each["id"]: each["name"] for each in self.ask("GET", "/state")["state"]["characters"]}

    def ask(self, method: str, path: str, **options: Any) -> Any:
        reply = self.server.api(self.campaign["token"], method, path, **options)
        assert reply.is_success, reply.text
        return reply.json()

    def do(self, verb: str, **fields: object) -> None:
        self.ask("POST", f"/actions/{verb}", json={"fields": fields, "seed": 2})

    def invite(self, *characters: int) -> Any:
        return self.ask("POST", "/seats", json={"characters": characters})

    def display(self) -> str:
        return str(next(s["link"] for s in self.ask("GET", "/seats")["seats"] if s["role"] == "display"))

    def fight(self) -> None:
        ids = [each["id"] for each in self.ask("GET", "/state")["state"]["characters"]]
        self.do("fight", initiative={f"#{each}": {1: 10, 2: 9}.get(each, 1) for each in ids})


def press(where: Page | Locator, name: str) -> None:
    where.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()


def attack(phone: Page, target: str) -> None:
    phone.locator("details", has_text="Attacks").get_by_role("button").first.click()
    press(phone.get_by_role("dialog"), target)


def say(phone: Page, words: str) -> None:
    press(phone, "Say")
    phone.get_by_label("Words").fill(words)
    phone.keyboard.press("Enter")
    expect(phone.locator("#result")).to_contain_text(words)


@pytest.mark.parametrize("game", ["cnc", "wot"])
def test_a_game_master_and_two_players_play_a_fight(server: Any, open_page: Open, game: str) -> None:
    table = Table(server, game)
    names = table.names
    table.do("hide", targets=["#8"])
    table.do("rename", who="#8", name=HIDDEN)
    table.do("rename", who="#7", name=MARKUP)
    master, display = open_page(table.campaign["link"]), open_page(table.display())
    first, second = (open_page(table.invite(each)["link"], phone=True) for each in (1, 2))
    watchers = (first, second, display)

    def all_see(text: str) -> None:
        for page in (master, *watchers):
            expect(page.locator("#log")).to_contain_text(text)
        for page in watchers:
            assert HIDDEN not in page.content()

    table.fight()
    expect(first.locator("#whose")).to_contain_text("Your turn")
    expect(second.locator("#whose")).to_contain_text("you are next")
    expect(second.get_by_role("button", name="End turn")).to_have_count(0)
    expect(master.locator("#order")).to_contain_text(HIDDEN)

    attack(first, names[5])
    expect(first.locator("#result .total")).to_be_visible()
    all_see(f"{names[1]} attacks {names[5]}")
    press(master, "Undo")
    for page in watchers:
        expect(page.locator("#log .undone")).to_contain_text(f"attacks {names[5]}")
    expect(first.locator("#result")).to_be_hidden()

    second.context.set_offline(True)
    expect(second.locator("#offline")).to_be_visible()
    attack(first, names[6])
    expect(first.locator("#result")).to_contain_text(names[6])
    press(first, "End turn")
    expect(display.locator("#whose")).to_contain_text(names[2])
    second.context.set_offline(False)
    expect(second.locator("#whose")).to_contain_text("Your turn")
    all_see(f"{names[1]} attacks {names[6]}")

    second.reload()
    expect(second.locator("#whose")).to_contain_text("Your turn")
    server.restart()
    say(second, "Still standing")
    all_see("Still standing")
    press(master, "Next turn")
    expect(second.locator("#whose")).not_to_contain_text("Your turn")
    press(master, "End fight")
    expect(first.locator("#whose")).to_contain_text("No fight")

    for page in (master, *watchers):
        expect(page.locator("#order")).to_contain_text(MARKUP)
        expect(page.locator("img[onerror]")).to_have_count(0)
    for page in watchers:
        assert HIDDEN not in page.content()


def test_real_dice_two_characters_and_losing_the_seat(server: Any, open_page: Open) -> None:
    table = Table(server, "cnc")
    seat = table.invite(1, 2)
    phone = open_page(seat["link"], phone=True)
    phone.get_by_label("I roll real dice").check()
    with phone.expect_request("**/actions/check") as sent:
        press(phone, "Strength")
        phone.get_by_label("Real dice", exact=True).fill("16")
        phone.keyboard.press("Enter")
    assert "if_revision" not in (sent.value.post_data or "")
    expect(phone.locator("#result .total")).to_have_text("21 success")

    press(phone, table.names[2])
    press(phone, "Move")
    expect(phone.get_by_role("dialog").locator("select")).to_have_value("#2")
    expect(phone.get_by_role("dialog").locator("option[value='#3']")).to_have_count(0)
    press(phone.get_by_role("dialog"), "Move")
    expect(phone.locator("#result")).to_contain_text(table.names[2])

    table.do("remove", targets=["#1", "#2"])
    expect(phone.get_by_text("Your character is not at the table")).to_be_visible()
    expect(phone.locator("#act")).to_be_empty()
    table.ask("DELETE", f"/seats/{seat['id']}")
    expect(phone.get_by_text("This link does not open a table")).to_be_visible()


@pytest.mark.parametrize(("game", "dark"), [("cnc", False), ("wot", True)])
def test_the_phone_and_a_crowded_display_fit_and_are_accessible(
    server: Any, open_page: Open, assert_accessible: Callable[[Page], None], game: str, dark: bool
) -> None:
    table = Table(server, game)
    table.do("add", sheets=[table.ask("GET", "/characters/5")["record"]], count=12, side="foes")
    table.fight()
    table.do("effect", targets=["#1"], name="blessed", rounds=3)
    phone = open_page(table.invite(1, 2)["link"], phone=True, dark=dark)
    phone.locator(".aimed").first.click()
    assert_accessible(phone)
    press(phone.get_by_role("dialog"), table.names[5])
    expect(phone.locator("#result")).to_be_visible()
    for view in ("Sheet", "Order", "Log", None):
        assert_accessible(phone)
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        if view:
            press(phone.get_by_role("navigation"), view)

    display = open_page(table.display(), dark=dark)
    display.set_viewport_size({"width": 1920, "height": 1080})
    expect(display.locator(".fighter")).to_have_count(20)
    expect(display.locator(".fighter").last).to_be_in_viewport(ratio=0.99)
    assert_accessible(display)

"""The table as it stands, in words."""

from typing import Any

from tablewright.cli.console import Console
from tablewright.games import TITLES

_HEADS = ("", "#", "Name", "Side", "Init", "Health", "Numbers", "Notes")


def whose_turn(status: dict[str, Any]) -> str:
    """Empty outside a fight."""
    if status["round"] is None:
        return ""
    turn = "".join(f", {who['name']}'s turn" for who in status["characters"] if who["id"] == status["turn"])
    return f"round {status['round']}{turn}"


def show_status(status: dict[str, Any], console: Console) -> None:
    console.show(status)
    when = "; ".join(filter(None, (status["clock"], whose_turn(status))))
    console.line((status["name"], "bold"), f" ({TITLES[status['game']]}): {when}")
    places = {who: place for place, who in enumerate(status["order"])}
    cards = sorted(status["characters"], key=lambda card: places.get(card["id"], len(places)))
    rows = [_row(card, status) for card in cards]
    if rows:
        used = [column for column in range(len(_HEADS)) if any(row[column] for row in rows)]
        console.table([_HEADS[column] for column in used], ([row[column] for column in used] for row in rows))
    else:
        console.line("Nobody is here yet.")
    for line in status["situation"]:
        console.line(line)


def _row(card: dict[str, Any], status: dict[str, Any]) -> tuple[str, ...]:
    meters = [f"{name} {meter['now']}/{meter['max']}" for name, meter in card.get("meters", {}).items()]
    notes = [
        card["condition"] if meters else "",
        "hidden" * card.get("hidden", False),
        "surprised" * card["surprised"],
        "not fighting" * (status["round"] is not None and card["id"] not in status["order"]),
        *map(_effect, card["effects"]),
    ]
    return (
        ">" * (card["id"] == status["turn"]),
        str(card["id"]),
        card["name"],
        card["side"],
        "" if card.get("initiative") is None else str(card["initiative"]),
        ", ".join(meters) or card["health"],
        ", ".join(f"{name} {value}" for name, value in card.get("numbers", {}).items()),
        ", ".join(filter(None, notes)),
    )


def _effect(effect: dict[str, Any]) -> str:
    rounds = effect["rounds"]
    return str(effect["name"]) + ("" if rounds is None else f" ({rounds} round{'s' * (rounds != 1)})")

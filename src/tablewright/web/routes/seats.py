"""The links that let people in."""

from typing import Annotated

import segno
from fastapi import APIRouter, Request
from pydantic import Field

from tablewright.core.model import Name
from tablewright.errors import InputError
from tablewright.web.access import Master, TheHouse
from tablewright.web.replies import Body, Reply
from tablewright.web.room import Room
from tablewright.web.seats import Seat

router = APIRouter(tags=["links"])
_PAGES = {"master": "table", "player": "player", "display": "display"}


class Invitation(Body):
    characters: Annotated[list[int], Field(min_length=1, max_length=100, description="Ids of party members.")]
    name: Name | None = None


def page_of(room: Room, seat: Seat) -> str:
    """The secret follows #, which browsers never send, so it stays out of logs."""
    return f"/{_PAGES[seat.role]}#{room.token(seat)}"


def _shown(room: Room, seat: Seat, address: str) -> dict[str, object]:
    link = address.rstrip("/") + page_of(room, seat)
    return {
        "id": seat.id,
        "role": seat.role,
        "name": seat.name,
        "characters": seat.characters,
        "token": room.token(seat),
        "link": link,
        "qr": segno.make(link, error="m").svg_data_uri(scale=6, light="#fff"),
    }


@router.get("/seats")
def seats(request: Request, visitor: Master, house: TheHouse) -> Reply:
    """Every link with its QR code. `lan` is whether other devices can reach this server."""
    shown = [
        _shown(visitor.room, seat, house.address or str(request.base_url))
        for seat in visitor.room.seats.all()
    ]
    return Reply({"seats": shown, "lan": house.address is not None})


@router.post("/seats")
def invite(request: Request, invitation: Invitation, visitor: Master, house: TheHouse) -> Reply:
    """A link for one player."""
    party = {c["id"]: c["name"] for c in visitor.room.campaign.status()["characters"] if c["side"] == "party"}
    if not party.keys() >= set(invitation.characters):
        raise InputError("A player's characters must be in the party.")
    name = invitation.name or ", ".join(party[each] for each in invitation.characters)
    seat = visitor.room.seats.invite(name, invitation.characters)
    return Reply(_shown(visitor.room, seat, house.address or str(request.base_url)))


@router.delete("/seats/{seat_id}")
def revoke(request: Request, seat_id: str, visitor: Master, house: TheHouse) -> Reply:
    """Revoke a link, and end its streams. The game master's or the display's is replaced by a new one."""
    visitor.room.seats.revoke(seat_id)
    return seats(request, visitor, house)

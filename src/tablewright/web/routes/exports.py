"""Taking a campaign away."""

import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Response

from tablewright.sheets import roster_csv, sheets_html, sheets_toml
from tablewright.table.campaign import Campaign
from tablewright.web.access import Master

router = APIRouter(tags=["export"])
Export = Literal[
    "campaign.json", "backup.db", "log.md", "players-log.md", "party.toml", "party.csv", "party.html"
]
_TYPES = {"json": "application/json", "md": "text/markdown", "csv": "text/csv", "html": "text/html"}


@router.get("/export/{name}", response_class=Response)
def export(name: Export, visitor: Master) -> Response:
    """The whole campaign, its log, or the party's sheets, as a download."""
    kind = _TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    campaign = visitor.room.campaign
    headers = {"Content-Disposition": _attachment(campaign.status()["name"], name)}
    return Response(_content(campaign, name), media_type=kind, headers=headers)


def _attachment(title: str, name: Export) -> str:
    """As in barrow-of-kings-2031-05-04-backup.db. Only the title's letters and digits reach the header."""
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:40]
    file = f"{stem}-{time.strftime('%Y-%m-%d')}-{name}".lstrip("-")
    plain = file.encode("ascii", "ignore").decode().lstrip("-")
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(file)}"


def _content(campaign: Campaign, name: Export) -> str | bytes:
    if name == "campaign.json":
        return campaign.to_json()
    if name == "backup.db":
        with TemporaryDirectory() as folder:
            campaign.backup(copy := Path(folder, name))
            return copy.read_bytes()
    if name.endswith(".md"):
        return campaign.to_markdown(public=name == "players-log.md")
    party = [campaign.sheet(f"#{c['id']}") for c in campaign.status()["characters"] if c["side"] == "party"]
    if name == "party.csv":
        # The byte-order mark tells Excel that it is UTF-8.
        return roster_csv(party).encode("utf-8-sig")
    return sheets_toml(party) if name == "party.toml" else sheets_html(party)

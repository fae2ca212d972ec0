"""One open campaign, and the live stream to all who watch it."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tablewright.errors import TablewrightError
from tablewright.table.campaign import Campaign
from tablewright.table.store import Store
from tablewright.web.replies import BusyError
from tablewright.web.seats import Seat, Seats

MOST_STREAMS_A_SEAT = 200
_FIRST_ENTRIES, _MOST_ENTRIES = 50, 1_000
# How often to look for actions from other processes, and to show a sleeping phone that the line is alive.
_POLL_SECONDS, _PING_SECONDS = 0.1, 10
_MOST_BEHIND = 200


@dataclass(eq=False)
class _Watcher:
    seat: Seat
    #: The last revision that it was sent.
    seen: int | None
    greeted: bool = False
    events: asyncio.Queue[bytes | None] = field(default_factory=asyncio.Queue)


class Room:
    def __init__(self, path: Path, key: str) -> None:
        self.path = path
        self.key = key
        self.campaign = Campaign(path)
        self._store = Store.open(path)
        self.seats = Seats(self._store)
        self._watchers: set[_Watcher] = set()
        self._stirred = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def token(self, seat: Seat) -> str:
        return f"{self.key}.{seat.secret}"

    def update(self, master: bool, since: int | None = None) -> dict[str, Any]:
        """The table, and the log after `since`. With `fresh`, that log replaces all that came before."""
        state = self.campaign.status(by=None if master else ())
        missed = -1 if since is None else state["revision"] - since
        fresh = not 0 <= missed <= _MOST_ENTRIES
        last = _FIRST_ENTRIES if fresh else missed
        entries = self.campaign.log(last=last, before=state["revision"] + 1, public=not master)
        log = [
            entry.to_dict(public=not master) for entry in entries if fresh or entry.revision > (since or 0)
        ]
        return {"state": state, "log": log, "fresh": fresh}

    def stir(self) -> None:
        """Something has changed: look now."""
        self._stirred.set()

    def check_room_for(self, seat: Seat) -> None:
        if sum(each.seat.id == seat.id for each in self._watchers) >= MOST_STREAMS_A_SEAT:
            raise BusyError(f"One link can have {MOST_STREAMS_A_SEAT} pages open at most.", "Close some.")

    async def stream(self, seat: Seat, since: int | None) -> AsyncIterator[bytes]:
        self._watchers.add(watcher := _Watcher(seat, since))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._publish())
        self.stir()
        try:
            while event := await watcher.events.get():
                yield event
        finally:
            self._watchers.discard(watcher)

    def end_streams(self) -> None:
        for watcher in list(self._watchers):
            self._end(watcher)

    def close(self) -> None:
        self.campaign.close()
        self._store.close()

    def _end(self, watcher: _Watcher) -> None:
        self._watchers.discard(watcher)
        watcher.events.put_nowait(None)

    async def _publish(self) -> None:
        clock = asyncio.get_running_loop().time
        pinged = clock()
        while self._watchers:
            self._stirred.clear()
            try:
                # Reads can wait on another process's lock, so they stay off the event loop.
                news = await asyncio.to_thread(self._news, list(self._watchers))
            except TablewrightError:
                # Each page reconnects, and is then told the cause.
                return self.end_streams()
            for watcher, event in news:
                if event is None or watcher.events.qsize() > _MOST_BEHIND:
                    self._end(watcher)
                else:
                    watcher.events.put_nowait(event)
            if clock() - pinged > _PING_SECONDS:
                pinged = clock()
                for watcher in self._watchers:
                    watcher.events.put_nowait(b": ping\n\n")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stirred.wait(), _POLL_SECONDS)
        return None

    def _news(self, watchers: list[_Watcher]) -> list[tuple[_Watcher, bytes | None]]:
        """Each distinct view is rendered once, however many watch it. None ends a revoked stream."""
        revision, seated = self.campaign.revision, {seat.id for seat in self.seats.all()}
        rendered: dict[tuple[bool, int | None], tuple[int, bytes]] = {}
        news: list[tuple[_Watcher, bytes | None]] = []
        for watcher in watchers:
            if watcher.seat.id not in seated:
                news.append((watcher, None))
            elif watcher.seen != revision or not watcher.greeted:
                view = watcher.seat.role == "master", watcher.seen
                if view not in rendered:
                    update = self.update(*view)
                    reached, data = update["state"]["revision"], json.dumps(update, separators=(",", ":"))
                    rendered[view] = reached, f"id: {reached}\nevent: update\ndata: {data}\n\n".encode()
                watcher.seen, watcher.greeted = rendered[view][0], True
                news.append((watcher, rendered[view][1]))
        return news

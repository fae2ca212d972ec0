"""What is known of a creature while its stat line is read."""

from dataclasses import dataclass, field
from typing import Any

from tablewright.cnc.statlines.text import trimmed
from tablewright.errors import AmbiguousError, quoted


@dataclass
class Creature:
    record: dict[str, Any] = field(default_factory=dict)
    #: Text that may hold attacks, each with its kind: "attacks", "gear" or "loose".
    arms: list[tuple[str, str]] = field(default_factory=list)
    times: int | None = None
    damage: str = ""
    character_class: str | None = None
    tags: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def state(self, key: str, value: object) -> None:
        if self.record.setdefault(key, value) != value:
            label = key.upper() if len(key) == 2 else key.replace("_", " ")
            raise AmbiguousError(
                f"{label} is given twice, as {quoted(self.record[key])} and as {quoted(value)}.",
                "Keep one, or put a blank line between two creatures.",
            )

    def keep(self, text: str, label: str = "") -> None:
        if not text:
            return
        text = trimmed(text).removesuffix(" and")
        if any(map(str.isalnum, text)) and text.lower() not in ("and", "none", "nil", "n/a"):
            self.unread.append(trimmed(f"{label} {text}"))

"""What a sheet of either game offers to the code that shows, stores and plays it."""

from abc import abstractmethod
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import Field

from tablewright.core.model import Model, Name, Note, Whole

MOST_IN_GROUP = 1_000


class Row(NamedTuple):
    label: str
    value: str
    #: Where the value comes from, such as "base 10 + leather 2 + Dexterity 1".
    working: str = ""


class Section(NamedTuple):
    title: str
    rows: tuple[Row, ...]


class Sheet(Model):
    """The choices that make a character or a kind of creature. Whatever follows from them is derived."""

    #: For a top key whose entries may be a bare value or a table, the inner key that the value stands for.
    shorthand: ClassVar[dict[str, str]] = {}

    game: str
    name: Name
    count: Annotated[Whole, Field(ge=1, le=MOST_IN_GROUP)] = 1
    notes: Note = ""
    #: Pasted text that could not be read, and doubts about what was.
    unread: tuple[Note, ...] = ()
    warnings: tuple[Note, ...] = ()

    def record(self) -> dict[str, Any]:
        return {"game": self.game, **super().record()}

    def member(self, index: int) -> Self:
        """One creature of the group."""
        return self if self.count == 1 else self.changed(count=1)

    @abstractmethod
    def headline(self) -> str:
        """What it is in a few words, such as "level 3 elf ranger"."""

    @abstractmethod
    def sections(self) -> tuple[Section, ...]:
        """The sheet as it is shown, with the working behind each number."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The derived numbers, as `sheet show --json` gives them."""

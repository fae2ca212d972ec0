"""Results that a player calls out, one for each blow."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from tablewright.core.model import Whole, one_or_many


def _called_out(value: object) -> object:
    words = re.findall(r"[^\s,;]+", value) if isinstance(value, str) else one_or_many(value)
    assert isinstance(words, list | tuple)
    return [] if value is None else [None if word == "?" else word for word in words]


#: A number, or several as in "12,?,6", where ? leaves that one to the dice.
Totals = Annotated[
    tuple[Whole | None, ...],
    Field(max_length=1_000, json_schema_extra={"kind": "totals"}),
    BeforeValidator(_called_out),
]


def announced(totals: tuple[int | None, ...], blow: int) -> int | None:
    """For a blow counted from 0; None if it is to be rolled."""
    return totals[blow] if blow < len(totals) else None

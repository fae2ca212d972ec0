"""A kind of check, described so that shared code can ask for its odds."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

Value = bool | int | str


class Setting(NamedTuple):
    """A keyword of the odds function. Its default gives its type."""

    key: str
    label: str
    default: Value
    choices: tuple[str, ...] = ()


class CheckKind(NamedTuple):
    name: str
    title: str
    #: Takes the settings and `rules`, and gives a named tuple of chances with success first.
    odds: Callable[..., Any]
    settings: tuple[Setting, ...]
    #: The setting that a chart runs along, and its usual values.
    target: str
    targets: range
    #: The house rules that can change these odds.
    rules: tuple[str, ...]
    #: Cheap stand-ins for the settings that have no bearing on success.
    stand_ins: Mapping[str, Value] = {}

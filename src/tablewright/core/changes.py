"""Changing one key of a sheet's record, however deep it lies."""

from collections.abc import Mapping
from typing import Any

from tablewright.core.model import folded
from tablewright.errors import InputError, quoted, unknown


def with_change(
    record: dict[str, Any], key: str, value: object, shorthand: Mapping[str, str]
) -> dict[str, Any]:
    """`key` is a path such as attacks.bow.times, and an empty value takes it out.

    `shorthand` names, for a top key, the inner key that one of its entries stands for when it is a bare value.
    """
    path = key.split(".")
    if len(path) > 8:
        raise InputError(f"There is no key {quoted(key)}.")
    changed: dict[str, Any] = _put(record, path, value, shorthand.get(path[0].casefold()), 0)
    return changed


def _put(old: Any, path: list[str], value: object, bare: str | None, depth: int) -> Any:
    if depth == 2 and bare and old is not None:
        old = old if isinstance(old, dict) else {bare: old}
        path = path or ([] if isinstance(value, dict) else [bare])
    if not path:
        return value
    step, *rest = path
    dropping = not rest and value in ("", None)
    if isinstance(old, list):
        index = _index(old, step)
        inner = [] if dropping else [_put(old[index], rest, value, bare, depth + 1)]
        return [*old[:index], *inner, *old[index + 1 :]]
    table = dict(old) if isinstance(old, dict) else {}
    step = step if step in table else next((each for each in table if folded(each) == folded(step)), step)
    if dropping and step not in table:
        raise unknown("key", step, table)
    if dropping:
        del table[step]
    else:
        table[step] = _put(table.get(step), rest, value, bare, depth + 1)
    return table


def _index(items: list[Any], step: str) -> int:
    """By name, or by place counted from 1."""
    names = [str(each.get("name", "") if isinstance(each, dict) else each) for each in items]
    for index, name in enumerate(names):
        if folded(step) in (folded(name), str(index + 1)):
            return index
    raise unknown("entry", step, names)


def differences(old: object, new: object, path: str = "") -> list[str]:
    """Each as "ac 15 to 16", or just its key where the values are too large to read out."""
    if old == new:
        return []
    if isinstance(new, dict) and isinstance(old, dict | None):
        before = old or {}
        keys = dict.fromkeys((*before, *new))
        return [each for key in keys for each in differences(before.get(key), new.get(key), f"{path}.{key}")]
    name = path.removeprefix(".")
    if any(isinstance(each, dict | list) or len(str(each)) > 40 for each in (old, new)):
        return [name]
    return [f"{name} {new}" if old is None else f"no {name}" if new is None else f"{name} {old} to {new}"]

"""TOML to plain records."""

import re
import tomllib
from typing import Any

from tablewright.errors import InputError
from tablewright.files.text import FilePath, read_text

_MOST_DEPTH = 50


def check_size(value: object, depth: int = 0) -> None:
    """Raises ValueError for what parsers let through but Python cannot print: dotted keys and hex have no end."""
    if depth > _MOST_DEPTH or (isinstance(value, int) and value.bit_length() > 4_096):
        raise ValueError("too deep or too long")
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            check_size(each, depth + 1)


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        check_size(record := tomllib.loads(text))
        return record
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        hint = 'Write each line as name = value, with words in straight quotes: name = "Ash".'
        if re.search("[“”‘’]", line):
            hint = 'Use straight quotes (") in place of curly ones.'
        elif "\xa0" in line:
            hint = "That line has a no-break space; type an ordinary one."
        raise InputError(f"{name} is not valid TOML: {error}.", hint) from None
    except (RecursionError, ValueError):
        raise InputError(f"{name} nests too deeply or holds a number that is too long.") from None


def read_toml(path: FilePath) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))


_HEADER = re.compile(r"""\s*(\[\[?)([\w\s."'-]+)\]\]?\s*(?:#|$)""")
_ASSIGNMENT = re.compile(r"""([\w\s."'-]+)=""")
_TOKEN = re.compile(r""""[^"\n]*"|'[^'\n]*'|#.*|[\w-]+|[\[\]{},\n]""")
Key = tuple[str | int, ...]


def line_of(text: str, key: Key) -> int | None:
    """The line of valid TOML that sets `key`, or else the nearest thing that holds it."""
    wanted = tuple(part.casefold() if isinstance(part, str) else part for part in key)
    lines = text.split("\n")
    table: Key = ()
    counts: dict[Key, int] = {}
    best, depth, inline, in_text = None, 0, False, False
    for number, line in enumerate(lines, 1):
        path: Key = ()
        header = None if in_text else _HEADER.match(line)
        if header:
            parts = _parts(header[2])
            for place, part in enumerate(parts, 1):
                path += (part,)
                if header[1] == "[[" and place == len(parts):
                    counts[path] = counts.get(path, -1) + 1
                path += (counts[path],) if path in counts else ()
            table = path
        elif not in_text and (assignment := _ASSIGNMENT.match(line)):
            path = table + _parts(assignment[1])
        in_text ^= (line.count('"""') + line.count("'''")) % 2 == 1
        if len(path) > depth and wanted[: len(path)] == path:
            best, depth, inline = number, len(path), not header
    if best and inline and depth < len(wanted):
        return best + _lines_into("\n".join(lines[best - 1 :]).partition("=")[2], wanted[depth])
    return best


def _parts(dotted: str) -> tuple[str, ...]:
    return tuple(part.strip(" \t\"'").casefold() for part in dotted.split(".")[:20])


def _lines_into(value: str, index: str | int) -> int:
    """How many lines below its start an array's item is."""
    lines = level = item = 0
    for found in _TOKEN.finditer(value):
        token = found[0]
        if token == "\n":
            lines += 1
        elif token == ",":
            item += level == 1
        elif not token.startswith("#"):
            if level == 1 and item == index:
                return lines
            level += (token in "[{") - (token in "]}")
            if level <= 0:
                break
    return 0

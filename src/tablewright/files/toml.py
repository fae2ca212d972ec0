"""TOML to plain records."""

import re
import tomllib
from typing import Any

from tablewright.errors import InputError
from tablewright.files.text import FilePath, read_text


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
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

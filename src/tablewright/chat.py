"""Text made fit for a chat message."""

import re

CHAT_LENGTH = 2_000


def escape_markdown(text: str) -> str:
    """Users' text stays text: no emphasis, links, headings, HTML or chat mentions."""
    text = re.sub(r"[\\`*_~|\[\]<>#]|&(?=#?\w+;)", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)]) ", r"\1\\\2 ", text).replace("@", "@\N{ZERO WIDTH SPACE}")


def fit(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 4].rstrip("\\") + " ..."

"""Reading text as people save it, and saving it so that a failure leaves the old file whole."""

import codecs
import os
import re
import shutil
from os import PathLike
from pathlib import Path

from tablewright.errors import InputError, LimitError, StorageError

FilePath = str | PathLike[str]
MOST_BYTES = 10_000_000
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


def read_bytes(path: FilePath, most: int = MOST_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise InputError(
            f"There is no file {path}.", "Check the name and the folder that you are in."
        ) from None
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > most:
        raise LimitError(f"{path} is larger than the limit of {most // 1_000_000} MB.", "Split it up.")
    return data


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any byte-order mark and any line endings."""
    encodings = ["utf-8-sig", "cp1252"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").removesuffix("\x1a")
    raise InputError(f"{name} is not a text file.", "Save it as UTF-8 text.")


def unfenced(text: str) -> str:
    """Text copied from a chat, without its Markdown fence. Blank lines in its place keep the line numbers."""
    return _FENCE.sub("", text) if text.lstrip().startswith("```") else text


def read_text(path: FilePath) -> str:
    return unfenced(decode(read_bytes(path), str(path)))


def save_text(path: FilePath, text: str, encoding: str = "utf-8") -> None:
    """Write beside the file and then swap, so that a crash or a full disk cannot leave half of it."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.urandom(6).hex()}.tablewright"
    data = text.encode(encoding, "replace")
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(0, "it is read-only")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot save {path}: {error.strerror}.", "Nothing was changed.") from None

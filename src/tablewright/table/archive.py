"""A whole campaign as one JSON document, and back without loss."""

import json
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from tablewright.core.model import Model, explained
from tablewright.core.play.state import State
from tablewright.errors import InputError, quoted
from tablewright.files.text import FilePath
from tablewright.table.journal import Entry
from tablewright.table.records import Records, compact, load, reversed_changes
from tablewright.table.store import FORMAT_VERSION, Head, Row, Store
from tablewright.table.vetting import check_record

_FORMAT = "tablewright campaign"
_ENTRY = TypeAdapter(Entry)
Revision = Annotated[int, Field(ge=1, le=2**53)]


class _Step(Model):
    model_config = Model.model_config | {"str_strip_whitespace": False}

    undo: Revision | None
    redo: Revision | None
    request: str | None
    entry: dict[str, Any]
    changes: dict[str, tuple[dict[str, Any] | None, dict[str, Any] | None]]


class _Archive(Model):
    format: Literal["tablewright campaign"]
    version: Annotated[int, Field(ge=FORMAT_VERSION, le=FORMAT_VERSION)]
    records: dict[str, dict[str, Any]]
    journal: list[_Step]


def _value(text: str | None) -> object:
    return None if text is None else json.loads(text)


def export(store: Store) -> Iterator[str]:
    """The document in pieces, one journal entry a line."""
    store.verify()
    records = {key: _value(text) for key, text in store.records().items()}
    yield f'{{"format": "{_FORMAT}", "version": {FORMAT_VERSION},\n"records": {compact(records)},\n"journal": ['
    for head, request, entry, changes in store.rows():
        step = {
            "undo": head.undo,
            "redo": head.redo,
            "request": request,
            "entry": _ENTRY.dump_python(entry, mode="json"),
            "changes": {key: [_value(text) for text in pair] for key, pair in changes.items()},
        }
        yield ("\n" if head.revision == 1 else ",\n") + compact(step)
    yield "\n]}\n"


def _finite(text: str) -> float:
    """Python reads NaN and Infinity, but a browser that is sent them stops."""
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{quoted(text)} is not a number")
    return number


def restore(text: str, path: FilePath) -> None:
    try:
        document = json.loads(text, parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError) as error:
        raise InputError(f"That is not valid JSON: {error}.", "Give a file that export made.") from None
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise InputError("That is not an exported campaign.", "Give a file that export made.")
    if isinstance(version := document.get("version"), int) and version > FORMAT_VERSION:
        raise InputError("That campaign was exported by a newer tablewright.", "Upgrade tablewright.")
    try:
        with _within(""):
            try:
                # Not `read`, whose limit on nesting is for the fields that lie some levels down in this.
                archive = _Archive.model_validate(document)
            except ValidationError as error:
                raise explained(error, _Archive) from None
            records = {key: compact(value) for key, value in archive.records.items()}
        rows = []
        for revision, step in enumerate(archive.journal, 1):
            with _within(f"entry {revision}: "):
                rows.append(_row(revision, step))
        _check_links(rows)
        _check_history(rows, records)
    except ValueError as error:
        raise InputError(f"That export has been changed or damaged: {error}.", "Export it again.") from None
    with Store.creating(path) as store:
        store.apply({key: (None, text) for key, text in records.items()})
        for row in rows:
            store.append(row)


@contextmanager
def _within(place: str) -> Iterator[None]:
    """Any fault in reading, as one line that says where it is and what."""
    try:
        yield
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        cause = f"{quoted(error.args[0])} is missing" if isinstance(error, KeyError) else str(error)
        if isinstance(error, ValidationError):
            problem = error.errors()[0]
            cause = f"{error.title} {quoted('.'.join(map(str, problem['loc'])))}: {problem['msg']}"
        raise ValueError(place + " ".join(cause.split())[:300].rstrip(".")) from None


def _row(revision: int, step: _Step) -> Row:
    entry = _ENTRY.validate_json(compact(step.entry))
    if entry.revision != revision:
        raise ValueError("it is out of order")
    for line in entry.lines:
        if line.ruling and not (isinstance(line.ruling.get("title"), str) and "total" in line.ruling):
            raise ValueError("a ruling lacks its title or its total")
    if not "".join([step.request or "", *step.changes]).isprintable():
        raise ValueError("it holds something that is not text")
    texts = {key: [None if v is None else compact(v) for v in pair] for key, pair in step.changes.items()}
    return Row(
        Head(revision, step.undo, step.redo), step.request, entry, {k: (a, b) for k, (a, b) in texts.items()}
    )


def _check_links(rows: list[Row]) -> None:
    """Each undo and redo must be the one that the campaign itself would have written."""
    heads = [Head()]
    for row in rows:
        revision, undoing = row.head.revision, row.entry.action == "undo"
        sound = row.head == Head(revision, revision) and row.entry.of is None
        if row.entry.of is not None and (target := heads[-1].undo if undoing else heads[-1].redo):
            earlier = rows[target - 1]
            sound = (
                row.head == heads[target - 1].reversed_at(revision, undoing)
                and row.entry.of == (earlier.entry.of or target)
                and row.changes == reversed_changes(earlier.changes)
            )
        if not sound:
            raise ValueError(f"entry {revision} does not follow from those before it")
        heads.append(row.head)


def _check_history(rows: list[Row], records: Records) -> None:
    """Walk back to the start, so that no undo can ever land on a state that will not open."""
    requests = [row.request for row in rows if row.request is not None]
    if len(set(requests)) < len(requests):
        raise ValueError("a request is there twice")
    if not "".join(records).isprintable():
        raise ValueError("a record's name is not text")
    records = dict(records)
    with _within(""):
        game = _playable(records, records).game
    for row in reversed(rows):
        for key, (before, after) in row.changes.items():
            if records.pop(key, None) != after:
                raise ValueError(f"entry {row.head.revision} does not lead to what follows it")
            if before is not None:
                records[key] = before
        with _within(f"before entry {row.head.revision}: "):
            if row.changes and _playable(records, row.changes).game is not game:
                raise ValueError("it is another game")


def _playable(records: Records, changed: Iterable[str]) -> State:
    """A throwaway state, once the changed records have been checked."""
    state = load(records)
    keys = {key for key in changed if key in records}
    for key in sorted(keys):
        with _within(f"record {quoted(key)}: "):
            check_record(key, records[key], state.referee)
    for who in state.characters.values():
        if (key := f"character/{who.id}") in keys:
            # Only the game knows which meters it needs, and it reads them all only of someone unhurt.
            for meter in who.meters.values():
                meter.now = meter.max
            with _within(f"record {quoted(key)}: "):
                state.referee.condition(state, who)
    return state

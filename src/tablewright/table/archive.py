"""A whole campaign as one JSON document, and back without loss."""

import json
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from tablewright.core.model import Model
from tablewright.errors import InputError
from tablewright.files.text import FilePath
from tablewright.table.journal import Entry
from tablewright.table.records import Records, compact, load, reversed_changes
from tablewright.table.store import FORMAT_VERSION, Head, Row, Store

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
    version: int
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


def restore(text: str, path: FilePath) -> None:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"That is not valid JSON: {error}.", "Give a file that export made.") from None
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise InputError("That is not an exported campaign.", "Give a file that export made.")
    if document.get("version") != FORMAT_VERSION:
        raise InputError("That campaign was exported by a newer tablewright.", "Upgrade tablewright.")
    archive = _Archive.read(document)
    try:
        records = {key: compact(value) for key, value in archive.records.items()}
        rows = [_row(revision, step) for revision, step in enumerate(archive.journal, 1)]
        _check_links(rows)
        _check_history(rows, records)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        cause = str(error).splitlines()[0][:200]
        raise InputError(f"That export has been changed or damaged: {cause}.", "Export it again.") from None
    with Store.creating(path) as store:
        store.apply({key: (None, text) for key, text in records.items()})
        for row in rows:
            store.append(row)


def _row(revision: int, step: _Step) -> Row:
    entry = _ENTRY.validate_json(compact(step.entry))
    if entry.revision != revision:
        raise ValueError(f"entry {revision} is out of order")
    if not "".join([step.request or "", *step.changes]).isprintable():
        raise ValueError(f"entry {revision} holds something that is not text")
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
    game = load(records).game
    for row in reversed(rows):
        for key, (before, after) in row.changes.items():
            if records.pop(key, None) != after:
                raise ValueError(f"entry {row.head.revision} does not lead to what follows it")
            if before is not None:
                records[key] = before
        if row.changes and load(records).game is not game:
            raise ValueError(f"entry {row.head.revision} changes the game")

"""The campaign file: one SQLite database with the current records and a journal that only grows."""

import os
import random
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import quote
from weakref import WeakKeyDictionary

from pydantic import TypeAdapter

from tablewright.errors import InputError, StorageError
from tablewright.files.text import FilePath
from tablewright.table.journal import Entry
from tablewright.table.records import Changes, Records

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Twrt")
_PATIENCE = 30.0
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE records (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    # Settings, such as the secrets in players' links, are no part of the game: never undone or exported.
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    """CREATE TABLE journal (
        revision INTEGER PRIMARY KEY, undo INTEGER, redo INTEGER, request TEXT, undone INTEGER NOT NULL,
        seen INTEGER NOT NULL, entry TEXT NOT NULL, changes TEXT NOT NULL)""",
    "CREATE UNIQUE INDEX requests ON journal (request) WHERE request IS NOT NULL",
)
_ENTRY, _CHANGES = TypeAdapter(Entry), TypeAdapter(Changes)
# Closing any descriptor on a file drops all of this process's POSIX locks on it. SQLite guards its own
# descriptors against that, so a file that some store has open is only ever read through SQLite.
_OPEN_FILES: "WeakKeyDictionary[Store, tuple[int, int]]" = WeakKeyDictionary()
_OPENING = threading.Lock()


class Head(NamedTuple):
    """A revision, with the entries that an undo and a redo would reverse from there."""

    revision: int = 0
    undo: int | None = None
    redo: int | None = None

    def reversed_at(self, revision: int, undoing: bool) -> "Head":
        """The head once the entry that followed this one has been undone or redone."""
        return Head(revision, self.undo, revision) if undoing else Head(revision, revision, self.redo)


class Row(NamedTuple):
    head: Head
    request: str | None
    entry: Entry
    changes: Changes


class Store:
    """Every query must be made inside `reading` or `writing`."""

    def __init__(self, path: FilePath, *, blank: bool = False) -> None:
        self.path = Path(path)
        self._lock = threading.RLock()
        with _OPENING, self._explained():
            if not self.path.is_file():
                raise InputError(f"There is no campaign at {path}.", "Check the name, or start one with new.")
            # The program may change its directory while the campaign is open.
            self._file = self.path.resolve()
            found = self._file.stat()
            if not blank and (found.st_dev, found.st_ino) not in _OPEN_FILES.values():
                self._check_header()
            uri = f"{_uri(self._file)}?mode=rw"
            # Never read-only: after a crash, only a writer can roll the journal back.
            self._db = sqlite3.connect(uri, 0.05, uri=True, isolation_level=None, check_same_thread=False)
            _OPEN_FILES[self] = found.st_dev, found.st_ino

    @classmethod
    def open(cls, path: FilePath) -> "Store":
        store = cls(path)
        try:
            store._identify()
            store._be_durable()
        except BaseException:
            store.close()
            raise
        return store

    @classmethod
    @contextmanager
    def creating(cls, path: FilePath) -> Iterator["Store"]:
        """A new file, filled in one transaction, or else no file at all."""
        with _fresh_file(path):
            store = cls(path, blank=True)
            try:
                store._be_durable()
                with store.writing():
                    for statement in _SCHEMA:
                        store._db.execute(statement)
                    yield store
            finally:
                store.close()

    def _check_header(self) -> None:
        """Before SQLite reads the file, since it might tidy up someone else's database."""
        with self._file.open("rb") as file:
            header = file.read(100)
        if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != _APPLICATION_ID:
            raise self._foreign()

    def _foreign(self) -> StorageError:
        return StorageError(
            f"{self.path} is not a tablewright campaign, or is damaged.", "It was left untouched."
        )

    def _pragma(self, name: str) -> int:
        return int(self._db.execute(f"PRAGMA {name}").fetchone()[0])

    def _identify(self) -> None:
        with self.reading():
            if self._pragma("application_id") != _APPLICATION_ID:
                raise self._foreign()
            if (version := self._pragma("user_version")) != FORMAT_VERSION:
                raise StorageError(
                    f"{self.path} has format version {version}, from a newer tablewright; this one reads "
                    f"version {FORMAT_VERSION}.",
                    "Upgrade tablewright. The file was left untouched.",
                )
            # SQLite would read the missing end of a last page as zeros.
            if self._file.stat().st_size < self._pragma("page_count") * self._pragma("page_size"):
                raise self.damaged("its end is missing")
            # Touch every tree. A full check would take longer as the journal grows; backup and export make one.
            self.settings()
            self.requested("")
            self.entries(last=1)

    def _be_durable(self) -> None:
        with self._explained():
            for pragma in ("synchronous = EXTRA", "fullfsync = ON", "cell_size_check = ON"):
                self._patiently(f"PRAGMA {pragma}")

    def close(self) -> None:
        with self._lock:
            self._db.close()
        with _OPENING:
            _OPEN_FILES.pop(self, None)

    def damaged(self, cause: object) -> StorageError:
        return StorageError(
            f"{self.path} is damaged ({cause}).", "It was left untouched. Open a backup instead."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(f"Cannot use {self.path}: {error.strerror}.", "Nothing was changed.") from None
        except UnicodeDecodeError:
            # SQLite's own message quoted the damaged bytes.
            raise self.damaged("its layout cannot be read") from None
        except sqlite3.ProgrammingError:
            raise StorageError(f"The campaign {self.path} has been closed.") from None
        except sqlite3.Error as error:
            causes = {
                "FULL": "the disk is full",
                "IOERR": "the disk is full or failing",
                "READONLY": "the file or its folder is read-only, or has been moved",
                "CANTOPEN": "the file or its folder is read-only or out of reach",
                "BUSY": "another program is keeping it locked",
            }
            if not (cause := causes.get(getattr(error, "sqlite_errorname", "_").split("_")[1])):
                raise self.damaged(error) from None
            raise StorageError(f"Cannot use {self.path}: {cause}.", "Nothing was changed.") from None

    def _patiently(self, statement: str) -> None:
        """SQLite's own waiting backs off steadily, which can starve one of several writers."""
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                self._db.execute(statement).fetchall()
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(random.uniform(0.001, 0.01))

    @contextmanager
    def _transaction(self, *opening: str) -> Iterator[None]:
        with self._lock, self._explained():
            if self._db.in_transaction:
                yield
                return
            try:
                for statement in opening:
                    self._patiently(statement)
                yield
                self._patiently("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.rollback()

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._transaction("BEGIN", "PRAGMA schema_version"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Holds the write lock from the start, so that nothing can change between a check and its write."""
        with self._explained():
            # An administrator could write to it anyway, but read-only is what its owner asked for.
            if not self._file.stat().st_mode & 0o222:
                raise StorageError(f"Cannot use {self.path}: the file is read-only.", "Nothing was changed.")
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    def records(self) -> Records:
        return dict(self._db.execute("SELECT key, value FROM records"))

    def head(self, at: int | None = None) -> Head:
        query = "SELECT revision, undo, redo FROM journal WHERE revision <= ? ORDER BY revision DESC LIMIT 1"
        return Head(*self._db.execute(query, (2**62 if at is None else at,)).fetchone() or ())

    def apply(self, changes: Changes) -> None:
        for key, (_, value) in changes.items():
            if value is None:
                self._db.execute("DELETE FROM records WHERE key = ?", (key,))
            else:
                self._db.execute("INSERT OR REPLACE INTO records VALUES (?, ?)", (key, value))

    def append(self, row: Row) -> None:
        entry = row.entry
        texts = _ENTRY.dump_json(entry, exclude={"undone"}).decode(), _CHANGES.dump_json(row.changes).decode()
        seen = any(line.public for line in entry.lines)
        values = (*row.head, row.request, entry.undone, seen, *texts)
        self._db.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)

    def mark_undone(self, revision: int, undone: bool) -> None:
        self._db.execute("UPDATE journal SET undone = ? WHERE revision = ?", (undone, revision))

    def _entry(self, text: str, undone: int) -> Entry:
        try:
            entry = _ENTRY.validate_json(text)
        except ValueError:
            raise self.damaged("a journal entry cannot be read") from None
        return replace(entry, undone=True) if undone else entry

    def rows(self, first: int = 1, last: int = 2**62) -> Iterator[Row]:
        query = "SELECT * FROM journal WHERE revision BETWEEN ? AND ? ORDER BY revision"
        for revision, undo, redo, request, undone, _, entry, text in self._db.execute(query, (first, last)):
            try:
                changes = _CHANGES.validate_json(text)
            except ValueError:
                raise self.damaged("a journal entry cannot be read") from None
            yield Row(Head(revision, undo, redo), request, self._entry(entry, undone), changes)

    def row(self, revision: int) -> Row:
        for row in list(self.rows(revision, revision)):
            return row
        raise self.damaged(f"entry {revision} is missing")

    def entries(
        self, *, last: int | None = None, before: int | None = None, public: bool = False
    ) -> list[Entry]:
        query = "SELECT entry, undone FROM journal WHERE revision < ? AND seen >= ? ORDER BY revision DESC LIMIT ?"
        limits = (2**62 if before is None else before, public, -1 if last is None else last)
        found = self._db.execute(query, limits).fetchall()
        return [self._entry(*each) for each in reversed(found)]

    def requested(self, request: str) -> Entry | None:
        found = self._db.execute("SELECT entry, undone FROM journal WHERE request = ?", (request,)).fetchone()
        return self._entry(*found) if found else None

    def settings(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT key, value FROM settings"))

    def set(self, key: str, value: str) -> None:
        self._db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))

    def verify(self) -> None:
        if (verdict := self._db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise self.damaged(verdict.splitlines()[-1])

    def copy_to(self, path: FilePath) -> None:
        with self.reading():
            self.verify()
            with _fresh_file(path), closing(sqlite3.connect(Path(path).resolve())) as copy:
                self._db.backup(copy)


def _uri(file: PurePath) -> str:
    """SQLite refuses a host before the path, which is where `as_uri` puts the server of a Windows share."""
    path = file.as_posix()
    return f"file://{'' if path.startswith('/') else '/'}{quote(os.fsencode(path), safe='/:')}"


@contextmanager
def _fresh_file(path: FilePath) -> Iterator[None]:
    """Claims a name that is not in use, and gives it back if the work fails."""
    try:
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o666))
    except FileExistsError:
        raise InputError(
            f"{path} already exists, and is never overwritten.", "Choose another name."
        ) from None
    except OSError as error:
        raise StorageError(f"Cannot create {path}: {error.strerror}.") from None
    try:
        yield
    except BaseException:
        Path(path).unlink(missing_ok=True)
        raise

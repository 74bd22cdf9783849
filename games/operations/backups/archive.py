"""Reads and writes the backup file, which is gzipped JSON with one value on each line.

The first line is a header. Then each table has one line that names its columns, and one line for each row.
"""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from typing import IO, Annotated, Any

import msgspec
from msgspec import Meta, Struct

FORMAT = 1  # the format that new backups have
FORMATS = frozenset({1})  # the formats that can be restored; never remove one
MAX_HEADER_BYTES = 2**20

Row = list[Any]


class BadBackup(Exception):
    """A file that cannot be restored. The message says why."""


class BackupHeader(Struct):
    taproom_backup: int
    made_at: datetime
    # The migrations define the rows' shape, so any later release can build these tables and then migrate.
    migrations: Annotated[list[tuple[str, str]], Meta(min_length=1)]
    # Sessions are signed with this key, and a guest who loses their session cannot sign in again.
    secret_key: str
    # True if the site has stopped for good, so the cards of its unfinished matches are still secret.
    moving: bool = False


class TableHeader(Struct):
    model: str
    columns: list[str]


class _Version(Struct):
    taproom_backup: int


def write(file: IO[bytes], header: BackupHeader, lines: Iterable[TableHeader | Row]) -> None:
    """Write a backup. If `lines` raises, the gzip stream stays unfinished, so it cannot pass for a backup."""
    packer = zlib.compressobj(wbits=zlib.MAX_WBITS | 16)  # 16: with gzip's header and checksum
    file.write(packer.compress(msgspec.json.encode(header) + b"\n"))
    for line in lines:
        file.write(packer.compress(msgspec.json.encode(line) + b"\n"))
    file.write(packer.flush())
    file.flush()


def read(file: IO[bytes]) -> tuple[BackupHeader, Iterator[tuple[TableHeader, Iterator[Row]]]]:
    """Return a backup's header and its tables. Read each table's rows before asking for the next table."""
    unpacked = gzip.GzipFile(fileobj=file, mode="rb")
    try:
        first = unpacked.readline(MAX_HEADER_BYTES)
        if msgspec.json.decode(first, type=_Version).taproom_backup not in FORMATS:
            raise made_by_a_newer_release()
        return msgspec.json.decode(first, type=BackupHeader), _tables(_lines(unpacked))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError):
        raise BadBackup("It is not a backup as `taproom backup` writes one, still gzipped.") from None


def made_by_a_newer_release() -> BadBackup:
    return BadBackup("It was made by a newer release of Taproom. Upgrade first.")


def damaged(cause: object) -> BadBackup:
    return BadBackup(f"It is damaged or cut short ({cause}).")


def _tables(lines: Iterator[TableHeader | Row]) -> Iterator[tuple[TableHeader, Iterator[Row]]]:
    current: TableHeader | None = None

    def table_of(line: TableHeader | Row) -> TableHeader:
        nonlocal current
        current = line if isinstance(line, TableHeader) else current
        if current is None:
            raise damaged("a row belongs to no table")
        return current

    for table, its_lines in groupby(lines, table_of):
        yield table, (line for line in its_lines if isinstance(line, list))


def _lines(unpacked: gzip.GzipFile) -> Iterator[TableHeader | Row]:
    decoder = msgspec.json.Decoder(TableHeader | Row)
    try:
        yield from map(decoder.decode, unpacked)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise damaged(error) from None

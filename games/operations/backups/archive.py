"""The file: gzipped lines of JSON. First a header, then for each table a line of columns and one a row."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from typing import IO, Annotated, Any

import msgspec
from msgspec import Meta, Struct

FORMAT = 1  # what is written
FORMATS = frozenset({1})  # what is read: none ever leaves
MAX_HEADER_BYTES = 2**20

Row = list[Any]


class BadBackup(Exception):
    """A file that cannot be restored. The message says why."""


class BackupHeader(Struct):
    taproom_backup: int
    made_at: datetime
    # They give the rows their shape, so that any later release can build these tables and then migrate.
    migrations: Annotated[list[tuple[str, str]], Meta(min_length=1)]
    # Sessions are signed with it, and a guest has nothing but a session.
    secret_key: str
    # The site has stopped for good, so the cards of its unfinished matches are still secret.
    moving: bool = False


class TableHeader(Struct):
    model: str
    columns: list[str]


class _Version(Struct):
    taproom_backup: int


def write(file: IO[bytes], header: BackupHeader, lines: Iterable[TableHeader | Row]) -> None:
    """If `lines` raises, the stream is left unfinished, so that it cannot pass for a whole backup."""
    packer = zlib.compressobj(wbits=zlib.MAX_WBITS | 16)  # 16: with gzip's header and checksum
    file.write(packer.compress(msgspec.json.encode(header) + b"\n"))
    for line in lines:
        file.write(packer.compress(msgspec.json.encode(line) + b"\n"))
    file.write(packer.flush())
    file.flush()


def read(file: IO[bytes]) -> tuple[BackupHeader, Iterator[tuple[TableHeader, Iterator[Row]]]]:
    """Each table's rows must be read before the next table is asked for."""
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

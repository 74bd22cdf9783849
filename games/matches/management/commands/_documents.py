"""The base of the commands that read scripts and records. They run without settings or a database."""

import io
import json
import sys
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.documents import Document, split_documents

STANDARD_INPUT = "-"


class DocumentCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="JSON, indented or one document a line; - is standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        all_well, number = True, 0
        for number, document in enumerate(_read(file), 1):
            all_well &= self.judge(document, number)
            self.stdout.flush()
        if number == 0:
            self.found_nothing(file)
        if not all_well:
            sys.exit(1)

    def judge(self, document: Document, number: int) -> bool:
        """Write one line of output about the document, and return whether it passed."""
        raise NotImplementedError

    def found_nothing(self, file: str) -> None:
        raise CommandError(f"{'Standard input' if file == STANDARD_INPUT else file} is empty.")


def _read(file: str) -> Iterator[Document]:
    piped = file == STANDARD_INPUT
    try:
        with io.FileIO(sys.stdin.fileno() if piped else file, closefd=not piped) as raw:
            stream = io.BufferedReader(raw)
            # Invalid bytes are replaced. In a player's name they do no harm, and anywhere else a later check
            # fails.
            yield from split_documents(
                io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "replace")
            )
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None

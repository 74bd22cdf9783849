"""Reads JSON documents from a file as people save them: one on each line, or indented over several.

A document is yielded as soon as its last line has arrived, so a program can ask and answer through a pipe.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import IO, Any, NamedTuple

MAX_CHARACTERS = 4_000_000
MAX_LINES = 200_000
MAX_DEPTH = 32

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_BRACKET = re.compile(r"[\[\]{}]")
_WHOLE_SCRIPT = re.compile(r'\{(?=.*"game"\s*:).*\}\s*$')
_UNFINISHED = ("{", "[", ",", ":")


class Document(NamedTuple):
    line: int  # the number of its first line
    value: Any = None
    error: str | None = None  # why it could not be read, in a sentence that names the line


def split_documents(text: IO[str]) -> Iterator[Document]:
    """Yield each document in turn. A broken one is yielded with its error, and reading goes on."""
    draft: _PartialDocument | None = None
    in_wreckage = False
    for number, line in enumerate(_lines(text), 1):
        if draft and draft.is_interrupted_by(line):
            yield draft.finish()
            draft = None
        if draft is None:
            if not line.strip() or (in_wreckage and not line.startswith("{")):
                continue
            draft = _PartialDocument(number)
        if draft.add(line):
            document = draft.finish()
            # The rest of a broken indented document would only give more errors, a line at a time.
            in_wreckage = document.error is not None and len(draft.lines) > 1
            draft = None
            yield document
    if draft:
        yield draft.finish()


def _lines(text: IO[str]) -> Iterator[str]:
    """Yield the lines of the text, cutting off any line just past the size limit."""
    while line := text.readline(MAX_CHARACTERS + 1):
        yield line.lstrip("\ufeff")  # each file that was joined into this one may keep its byte-order mark
        while line and not line.endswith("\n"):
            line = text.readline(MAX_CHARACTERS)


class _PartialDocument:
    """The lines of one document that have been read so far."""

    def __init__(self, first_line: int) -> None:
        self.first_line = first_line
        self.lines: list[str] = []
        self._size = self._depth = 0
        self._excess: str | None = None

    def is_interrupted_by(self, line: str) -> bool:
        """Return whether the line is a whole script, which shows that this document was cut short."""
        return not self.lines[0].lstrip().startswith("[") and bool(_WHOLE_SCRIPT.match(line))

    def add(self, line: str) -> bool:
        """Add a line, and return whether the document ends with it."""
        self.lines.append(line)
        self._size += len(line)
        if self._size > MAX_CHARACTERS or len(self.lines) > MAX_LINES:
            self._excess = f"is over the limit of {MAX_CHARACTERS:,} characters or {MAX_LINES:,} lines"
            return True
        brackets = _BRACKET.findall(_STRING.sub("", line))
        depths = list(accumulate((1 if bracket in "[{" else -1 for bracket in brackets), initial=self._depth))
        if max(depths) > MAX_DEPTH:
            self._excess = f"is nested deeper than the limit of {MAX_DEPTH} levels"
            return True
        self._depth = depths[-1]
        return self._depth <= 0 or (len(self.lines) == 1 and not line.rstrip().endswith(_UNFINISHED))

    def finish(self) -> Document:
        if self._excess:
            return self._broken(f"Line {self.first_line}: this {self._excess}.")
        text = "".join(self.lines).rstrip()
        try:
            value = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_whole_if_possible)
            return Document(self.first_line, value)
        except json.JSONDecodeError as error:
            place = f"Line {self.first_line + error.lineno - 1}, column {error.colno}"
            return self._broken(f"{place}: this is not valid JSON ({_cause(error)}).")
        except _RepeatedKey as repeated:
            return self._broken(f"Line {self.first_line}: the key {repeated.args[0]!r:.40} is given twice.")
        except ValueError:
            return self._broken(f"Line {self.first_line}: a number has too many digits.")

    def _broken(self, error: str) -> Document:
        return Document(self.first_line, error=error)


def _cause(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 12].partition("\n")[0]
    if error.pos >= len(error.doc):
        return "it stops before it is complete"
    if found.startswith(("]", "}")) and error.doc[: error.pos].rstrip().endswith(","):
        return "the last item has a comma after it"
    return f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')} at {found!r}"


def _whole_if_possible(text: str) -> float:
    """Read 2.0 as the integer 2, because spreadsheets and data frames write whole numbers that way."""
    number = float(text)
    return int(number) if number.is_integer() else number


class _RepeatedKey(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a repeated key. Parsers keep different values, so a record could show one and verify another."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise _RepeatedKey(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return fields

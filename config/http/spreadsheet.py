"""CSV downloads in which a spreadsheet cannot mistake a user's text for a formula."""

import csv
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any

from django.http import HttpResponse

# A spreadsheet runs a cell that starts with one of these, or with its full-width twin, as a formula.
FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def download(name: str, columns: Mapping[str, Callable[[Any], object]], rows: Iterable[Any]) -> HttpResponse:
    disposition = f'attachment; filename="taproom-{name.lower()}.csv"'
    response = HttpResponse(
        content_type="text/csv; charset=utf-8", headers={"Content-Disposition": disposition}
    )
    response.write("\ufeff")  # without a byte order mark, Excel would not read the file as UTF-8
    # Every cell is quoted, as some spreadsheets would split one at a semicolon.
    writer = csv.writer(response, quoting=csv.QUOTE_ALL)
    writer.writerow(columns)
    writer.writerows([cell(read(row)) for read in columns.values()] for row in rows)
    return response


def cell(value: object) -> object:
    match value:
        case bool():
            return "yes" if value else "no"
        case datetime():
            return f"{value:%Y-%m-%d %H:%M:%S}"
        case str() if value.lstrip().startswith(FORMULA_SIGNS) or value.startswith(("\t", "\r", "\n")):
            return f"'{value}"
    return value

"""Reading a backup without the product's help."""

import gzip
import json


def contents(backup):
    """Each table's rows, as dictionaries."""
    _header, *lines = map(json.loads, gzip.decompress(backup).splitlines())
    tables = {}
    for line in lines:
        if isinstance(line, dict):
            columns, rows = line["columns"], tables.setdefault(line["model"], [])
        else:
            rows.append(dict(zip(columns, line, strict=True)))
    return tables

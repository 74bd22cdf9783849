import io
import json

import pytest

from games.engine.documents import MAX_CHARACTERS, MAX_DEPTH, MAX_LINES, split_documents

SCRIPT = {"game": "mia", "note": 'Zoë said "[{"', "actions": [{"seat": 0, "type": "roll"}]}
LINE = json.dumps(SCRIPT, ensure_ascii=False)
INDENTED = json.dumps(SCRIPT, indent=2, ensure_ascii=False)


def read(content):
    data = content.encode() if isinstance(content, str) else content
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), "replace")
    return [found.error or found.value for found in split_documents(text)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ending_reads_the_same(encoding, newline):
    text = f"\n{LINE}\n \t\n{INDENTED}\n\n{LINE}".replace("\n", newline)
    assert read(text.encode(encoding)) == [SCRIPT] * 3


@pytest.mark.parametrize(
    "text",
    [json.dumps(SCRIPT, indent=0), json.dumps(SCRIPT, indent="\t"), LINE.replace(' "actions', '\n "actions')],
)
def test_a_document_may_be_laid_out_in_any_usual_way(text):
    assert read(text) == [SCRIPT]


def test_a_whole_number_may_be_written_with_a_point():
    assert [type(number) for number in read("[2.0, 2.5, 1e999]")[0]] == [int, float, float]


def test_joined_files_may_each_keep_a_byte_order_mark():
    assert read(f"{LINE}\n".encode("utf-8-sig") * 2) == [SCRIPT] * 2


def test_a_name_in_an_older_encoding_does_not_spoil_the_rest():
    assert read(LINE.encode("cp1252"))[0]["actions"] == SCRIPT["actions"]


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("hello", "column 1: this is not valid JSON (expecting value at 'hello')"),
        ('{"dice": [1, 2,]}', "comma"),
        ("{'game': 'mia'}", "double quotes"),
        ('{"game": "mi', "unterminated string"),
        ('{"game": "mia"', "stops before it is complete"),
        ('{"game": "mia", "actions": [', "stops before it is complete"),
        ('{"dice": [1], "dice": [2]}', "'dice' is given twice"),
        ('{"players": ' + "9" * 5000 + "}", "too many digits"),
        ("[" * 100_000, f"limit of {MAX_DEPTH} levels"),
        ('{"note": "' + "x" * MAX_CHARACTERS + '"}', "limit of 4,000,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_broken_line_is_named_and_the_rest_are_still_read(broken, cause):
    first, error, *rest = read(f"{LINE}\n{broken}\n{LINE}\n{LINE}\n")
    assert [first, *rest] == [SCRIPT] * 3
    assert error.startswith("Line 2")
    assert cause in error


def test_a_fault_in_an_indented_document_is_reported_once_at_its_own_line():
    error, after = read("\n" + INDENTED.replace('"actions": [', '"actions": ]') + "\n" + INDENTED)
    assert error.startswith("Line 5, column 14")
    assert after == SCRIPT


def test_nesting_is_allowed_up_to_the_limit_and_counted_across_lines():
    assert isinstance(read("[\n" * MAX_DEPTH + "]" * MAX_DEPTH)[0], list)
    assert "nested deeper" in read("[\n" * (MAX_DEPTH + 1) + "]" * (MAX_DEPTH + 1))[0]


def test_endless_short_lines_are_refused():
    assert "200,000 lines" in read("{" + "\n" * (MAX_LINES + 1))[0]


def test_a_file_that_is_not_text_gets_a_message():
    assert read(b"\x89PNG\r\n\x1a\n\x00\xff")[0].startswith("Line 1")

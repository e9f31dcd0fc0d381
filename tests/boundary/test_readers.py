"""A file gives the same result however it was saved or typed, and a broken one is refused by its name."""

import csv
import io
import json
import tomllib
import unicodedata
from functools import partial

import pytest

import enfilade
from tests.boundary.readers import READERS
from tests.boundary.wrong import faults, unlike_parts
from tools.fuzz_saved import GONE, edited

SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 with CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "empty rows": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "spaces at line ends": lambda text: text.replace("\n", " \t\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "end-of-file mark": lambda text: text.encode() + b"\x1a",
}
TYPED = {
    "capitals": str.upper,
    "small letters": str.lower,
    "stray spaces": lambda word: f" {word}\u00a0",
    "loose accents": partial(unicodedata.normalize, "NFD"),
}
WRONG_VALUES = [
    GONE,
    None,
    -1,
    2**64,
    1e300,
    0.5,
    float("nan"),
    True,
    "",
    "\u00b2",
    "9" * 5000,
    [[]],
    {"a": {}},
]


def those(suffixes=(".toml", ".json", ".csv", ".txt", ".jsonl"), by_hand=False):
    names = [n for n, r in READERS.items() if r.sample.endswith(suffixes) and (r.by_hand or not by_hand)]
    return pytest.mark.parametrize("reader", [READERS[name] for name in names], ids=names)


def data_in(path):
    return (tomllib if path.suffix == ".toml" else json).loads(path.read_text("utf-8"))


def retyped(data, change):
    """Every key and every text, but for the names of files."""
    if isinstance(data, dict):
        return {change(key): retyped(value, change) for key, value in data.items()}
    if isinstance(data, list):
        return [retyped(item, change) for item in data]
    return change(data) if isinstance(data, str) and not data.endswith(".toml") else data


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def rows_in(path):
    return list(csv.reader(path.read_text("utf-8").splitlines()))


@those()
def test_a_file_reads_the_same_however_it_was_saved(reader, tmp_path):
    path = reader.place(tmp_path)
    text, clean = path.read_text("utf-8"), reader.summary(path)
    for how, save in SAVED.items():
        path.write_bytes(save(text))
        assert reader.summary(path) == clean, how


@those(by_hand=True)
@pytest.mark.parametrize("how", TYPED)
def test_a_file_reads_the_same_however_it_was_typed(reader, how, tmp_path):
    path, change = reader.place(tmp_path), TYPED[how]
    clean = reader.summary(path)
    if path.suffix == ".txt":
        text = "\n".join(map(change, path.read_text("utf-8").split("\n")))
    elif path.suffix == ".csv":
        text = as_csv(retyped(rows_in(path), change))
    else:
        text = json.dumps(retyped(data_in(path), change))
    path.write_text(text, "utf-8")
    assert reader.summary(path) == clean


@those((".toml", ".json"))
def test_a_file_may_be_pasted_from_a_web_page(reader, tmp_path):
    path = reader.place(tmp_path)
    text, clean = path.read_text("utf-8"), reader.summary(path)
    path.write_text("```toml\n" + text.replace(" = ", "\u00a0=\u00a0") + "```\n", "utf-8")
    assert reader.summary(path) == clean


@those(".toml")
def test_a_title_in_toml_is_quoted_with_the_remedy(reader, tmp_path):
    path = reader.place(tmp_path)
    path.write_text("Second draft\n" + path.read_text("utf-8"), "utf-8")
    with pytest.raises(enfilade.Error, match=r"line 1,.*'Second draft'.*must start with #"):
        reader.read(path)


@those(".csv")
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_spreadsheet_may_have_a_title_and_any_delimiter(reader, delimiter, tmp_path):
    path = reader.place(tmp_path)
    clean, (header, *rows) = reader.summary(path), rows_in(path)
    rows = [[f"{int(cell):.2E}" if cell.isdigit() else cell for cell in row] for row in rows]
    path.write_text(
        as_csv([["Our cards, 2nd draft"], [], header, [""] * len(header), *rows], delimiter), "utf-8"
    )
    assert reader.summary(path) == clean


@those()
def test_what_is_no_such_file_is_refused_by_its_name(reader, tmp_path):
    path = reader.place(tmp_path)
    for content in (b"", b"\x89PNG\r\n\x1a\n\0\0", b"PK\3\4\x14\0\6\0", b'{"a": [1,', None):
        path.unlink()
        path.mkdir() if content is None else path.write_bytes(content)
        with pytest.raises(enfilade.Error) as refusal:
            reader.read(path)
        assert path.name in refusal.value.source


@those((".toml", ".json"))
def test_a_wrong_value_anywhere_in_a_file_is_refused_by_its_place(reader, tmp_path):
    path = reader.place(tmp_path)
    data = data_in(path)

    def read(place, value):
        path.write_text(json.dumps(edited(data, place, value)), "utf-8")
        reader.read(path)

    places = unlike_parts(data)
    tries = [(place, value) for place in places for value in WRONG_VALUES]
    # A long file has each place tried with a few of the values, in turn.
    stride = 2 if len(places) < 30 else 7
    assert (
        faults((f"{place}={value!r:.20}", partial(read, place, value)) for place, value in tries[::stride])
        == []
    )

"""Input past a limit is refused by that limit's name, and input at the limit is read."""

import gzip
import io
import json
import tracemalloc
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from conceptree import InputError, IsA, load, read_entities
from conceptree.io import limits
from conceptree.taxonomies.pairs import read_pairs, read_terms


def table(rows):
    return pd.DataFrame({"name": ["a"] * rows, "text": ["soil,\n\nand mulch"] * rows})


def workbook(frame):
    frame.to_excel(file := io.BytesIO(), index=False)
    return file.getvalue()


@pytest.fixture
def file(tmp_path):
    def write(content):
        (tmp_path / "f").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "f"

    return write


@pytest.mark.parametrize(
    "save",
    [
        lambda frame: frame.to_csv(index=False, sep=";"),
        lambda frame: frame.to_json(orient="records", indent=1),
        lambda frame: frame.to_json(orient="records", lines=True),
        lambda frame: frame.to_parquet(),
        workbook,
    ],
    ids=["csv", "json", "json lines", "parquet", "xlsx"],
)
def test_rows(file, monkeypatch, save):
    monkeypatch.setitem(limits.LIMITS, "rows", 30)
    assert len(read_entities(file(save(table(30))))) == 30
    with pytest.raises(InputError, match="f: past the limit of 30 rows"):
        read_entities(file(save(table(31))))


def zipped(*members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in members:
            archive.writestr(name, bytes(15_000_000))
    return file.getvalue()


@pytest.mark.parametrize(
    ("read", "make"),
    [
        (read_entities, lambda: gzip.compress(bytes(3_000_000)) * 10),
        (read_entities, lambda: zipped("xl/workbook.xml", "xl/worksheets/sheet1.xml")),
        (read_entities, lambda: pd.DataFrame({"text": ["soil " * 200] * 30_000}).to_parquet()),
        (load, lambda: zipped("model.json", "centre.npy")),
    ],
    ids=["gzip", "xlsx", "parquet", "model"],
)
def test_a_file_that_unpacks_to_too_much_is_not_unpacked(file, monkeypatch, read, make):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1_000_000)
    path = file(make())
    with pytest.raises(InputError, match="past the limit of 1,000,000 bytes unpacked"):
        read(path)
    tracemalloc.start()  # Now that the imports are done.
    with pytest.raises(InputError):
        read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        ('[{"text": "a b", "x": ' + '{"a":' * 600 + "1" + "}" * 601 + "]", "100 levels of nesting"),
        ("[" * 100_000 + "]" * 100_000, "100 levels of nesting"),
        ("\n".join(json.dumps({f"k{i}": "a b"}) for i in range(2001)), "2,000 different keys"),
        ("a," * 20_000 + "a\n" + "b," * 20_000 + "b\n", "16,384 columns"),
    ],
    ids=["600 deep", "too deep to parse", "keys", "columns"],
)
def test_shapes(file, content, limit):
    with pytest.raises(InputError, match=f"past the limit of {limit}"):
        read_entities(file(content))


@pytest.mark.parametrize("term", ["a " * 51, "ice " * 1000, "a" * 100_000], ids=len)
def test_terms(file, term):
    for ask in (
        lambda: read_terms(file(f"swan\n{term}\n")),
        lambda: read_pairs(file(f"swan,bird\n{term},food\n")),
        lambda: IsA.pretrained().predict([(term, "food")]),
    ):
        with pytest.raises(InputError, match=r"past the limit of \d+ (words|characters) in a term"):
            ask()


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[2] / "book/manual/limits.md").read_text("utf-8").lower()
    for what, most in (limits.LIMITS | {"unpacked": limits.UNPACKED_BYTES}).items():
        assert any(what in line and f"| {most:,}" in line for line in page.splitlines()), what

"""A file that is read in chunks gives what it gives when it is read whole."""

import gzip
import json
import random

import pandas as pd
import pytest

import tickets
from conceptree import InputError, InputWarning, read_entities, read_sample
from conceptree.io import limits
from conceptree.io.chunks import read_chunks

TABLE = tickets.table().copy()
TABLE.loc[::7, "message"] += '\n\nand "more", on another line'
TABLE.loc[::11, "ticket"] = ""
TABLE.loc[900:, "message"] += " Příběh žluťoučkého koně"
CSV = TABLE.to_csv(index=False)
JSON_LINES = TABLE.to_json(lines=True, orient="records")
FILES = {
    "plain.csv": CSV.encode(),
    "windows.csv": TABLE.to_csv(index=False, sep=";", lineterminator="\r\n").encode("cp1250"),
    "unicode.txt": TABLE.to_csv(index=False, sep="\t").encode("utf-16"),
    "titled.csv": f"sep=,\nTickets of 2024\n\n{CSV}Total,,,,1200\n".encode("utf-8-sig"),
    "joined.csv.gz": gzip.compress((CSV + CSV).encode()),
    "ragged.csv": (CSV + "T2,short\n" + CSV).encode(),
    "lines.txt": "\n".join(f"{text} and so on" for text in tickets.table().message).encode(),
    "records.jsonl": (JSON_LINES + "\n" * 700 + '{"message": "the last"}').encode(),
    "records.gz": gzip.compress(JSON_LINES.encode()),
    "table.parquet": TABLE.assign(number=1.0).to_parquet(row_group_size=500),
}


def assert_as_whole(path):
    parts = list(read_chunks(path))
    whole = read_entities(path, parts[0].name_column)
    assert [name for part in parts for name in part.names] == whole.names
    assert [text for part in parts for text in part.texts] == whole.texts
    assert pd.concat([part.table for part in parts], ignore_index=True).equals(whole.table)
    return parts


@pytest.mark.filterwarnings("ignore::conceptree.InputWarning")
@pytest.mark.parametrize("name", FILES)
def test_files_as_people_save_them(name, tmp_path):
    (path := tmp_path / name).write_bytes(FILES[name])
    parts = assert_as_whole(path)
    assert len(parts) >= 4 and max(map(len, parts)) <= 310


@pytest.mark.parametrize("indent", [None, 1])
def test_one_json_value_is_read_whole(indent, tmp_path):
    for value in (TABLE.to_dict("records"), {"rows": TABLE.to_dict("records")}):
        (path := tmp_path / "t.json").write_text(json.dumps(value, indent=indent))
        assert len(assert_as_whole(path)) == 1


@pytest.mark.parametrize("seed", range(5))
def test_any_cell_may_stand_where_a_block_ends(seed, tmp_path):
    rng = random.Random(seed)
    cells = [
        "".join(rng.choices(['"', ",", "\n", "\r\n", "é", "😡", " ab"], k=9)) for _ in TABLE.team
    ]
    TABLE.assign(team=cells).to_csv(tmp_path / "t.csv", index=False)
    assert_as_whole(tmp_path / "t.csv")


def test_long_texts_make_short_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CHUNK_CHARACTERS", 10_000)
    (path := tmp_path / "t.csv").write_bytes(FILES["plain.csv"])
    assert max(len("".join(part.texts)) for part in assert_as_whole(path)) < 10_000


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        (FILES["joined.csv.gz"][:-999], None, "gzip file is damaged"),
        (FILES["table.parquet"][:-999], None, "Parquet file is damaged"),
        (JSON_LINES.encode()[:-9], None, "not valid JSON on line 1200"),
        (FILES["windows.csv"], "utf-8", "line 1160 is not utf-8"),
        (FILES["plain.csv"], "latin-0x", "No encoding is called"),
        (b"<?xml version='1.0'?>\n" + FILES["plain.csv"], None, "this is XML"),
        (FILES["plain.csv"] + b"a,b,c,d,e,f,g,h", None, "more cells than the header has"),
        (FILES["plain.csv"] + b'a,"b\nc,"d"', None, "quotation mark on line 1546"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_anywhere_is_named(content, encoding, message, tmp_path):
    (path := tmp_path / "t").write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_chunks(path, encoding=encoding))


def test_late_keys_are_kept_and_warnings_are_few(tmp_path):
    (path := tmp_path / "t.jsonl").write_text(JSON_LINES + '{"message": "a b", "extra": 1}')
    assert assert_as_whole(path)[-1].table["extra"].iloc[-1] == "1"
    path = path.with_suffix(".csv")
    path.write_text(f"{CSV}T1,a short row\n" * 6, "utf-8")
    with pytest.warns(InputWarning) as caught:
        list(read_chunks(path))
    assert len(caught) == 1 and "and 3 more" in str(caught[-1].message)


def test_a_sample_is_even_in_order_and_the_same_in_any_format(tmp_path, monkeypatch):
    for name in ("plain.csv", "table.parquet"):
        (tmp_path / name).write_bytes(FILES[name])
    path, whole = tmp_path / "plain.csv", read_entities(tmp_path / "plain.csv")
    sample = read_sample(path, 100)
    assert (len(sample), sample.total) == (100, 1200)
    assert sample.names == [whole.names[row] for row in sorted(set(sample.rows))]
    assert sample.table.equals(whole.table.iloc[sample.rows].reset_index(drop=True))
    assert read_sample(tmp_path / "table.parquet", 100).texts == sample.texts
    assert read_sample(TABLE, 100).texts == sample.texts
    assert read_sample(path, 5000).texts == whole.texts
    # Of 1,000 draws, a quarter of the file gets 250, with a standard deviation of 13.
    rows = [row for seed in range(10) for row in read_sample(path, 100, random_state=seed).rows]
    assert pd.Series(rows).floordiv(300).value_counts().between(210, 290).sum() == 4

"""Parquet, SPSS, RIS and BibTeX give what their own programs show."""

import datetime

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from conceptree import InputError, read_entities
from conceptree.io.chunks import read_chunks

TEXTS = ["The soil was too dry for the seeds to sprout", "Mulch kept the roots of the vines cool"]


def test_parquet_is_read_as_pandas_shows_it(tmp_path):
    table = {
        "text": TEXTS,
        "until": np.array(["9999-12-31", "2020-01-02T03:04"], "datetime64[us]"),
        "zoned": pd.Series([datetime.datetime(9999, 12, 31, 1, tzinfo=datetime.UTC), None]),
        "month": pd.period_range("2020-01", periods=2, freq="M"),
        "share": np.array([0.1, np.nan], "float32"),
        "shares": [np.array([0.1, 0.2], "float32"), None],
        "count": pd.array([2**60 + 1, None], "Int64"),
        "about": [{"soil": {"kind": "clay"}}, None],
    }
    pd.DataFrame(table).to_parquet(path := tmp_path / "t.parquet")
    for entities in (read_entities(path), read_chunks(path).first):
        assert entities.table.to_dict("list") == {
            "text": TEXTS,
            "until": ["9999-12-31", "2020-01-02 03:04:00"],
            "zoned": ["9999-12-31 01:00:00+00:00", ""],
            "month": ["2020-01", "2020-02"],
            "share": ["0.1", ""],
            "shares": ["0.1, 0.2", ""],
            "count": [str(2**60 + 1), ""],
            "about.soil.kind": ["clay", ""],
        }


def test_a_folder_written_by_spark_is_one_table(tmp_path):
    table = pd.DataFrame({"text": TEXTS, "region": ["far north", "south"]})
    table.to_parquet(tmp_path, partition_cols=["region"])
    (tmp_path / "_SUCCESS").touch()
    for entities in (read_entities(tmp_path), read_chunks(tmp_path).first):
        assert entities.table.to_dict("list") == table.to_dict("list")


def test_spss_gives_labels_for_codes_and_gaps_for_missing_values(tmp_path):
    table = pd.DataFrame({"why": [*TEXTS, "Très sec"], "likely": [1, 3, 99], "age": [31, 40, None]})
    pyreadstat.write_sav(
        table,
        path := tmp_path / "t.sav",
        variable_value_labels={"likely": {1: "Très likely", 2: "Unlikely", 99: "Refused"}},
        missing_ranges={"likely": [99]},
    )
    assert read_entities(path, text="why").table.to_dict("list") == {
        "why": [*TEXTS, "Très sec"],
        "likely": ["Très likely", "3", ""],
        "age": ["31", "40", ""],
    }
    path.write_bytes(path.read_bytes()[:-60])
    with pytest.raises(InputError, match="SPSS file cannot be read"):
        read_entities(path)


RIS = f"""Provider: Some Index

TY  - JOUR
TI  - On soil & DNA
AU  - Müller, A.
AD  - 1 Long Road
AB  - {TEXTS[0].replace(" for", chr(10) + "for")}
KW  - soil
KW  - seeds
PY  - 2020/03//
ER  -

TY  - BOOK
T1  - Über mulch
N2  - {TEXTS[1]}
Y1  - 2021
JF  - Vines
ER  -
"""
BIBTEX = rf"""Some Index
EXPORT DATE: 2 March 2024

@string{{j = "Soil"}}
@ARTICLE{{same,
  Title = {{On soil \& {{DNA}}}}, author = {{M{{\"u}}ller, A.}}, journal = j,
  abstract = {{{TEXTS[0].replace(" for", chr(10) + "   for")}}},
  keywords = {{soil; seeds}}, year = 2020
}}
@book{{same, title = "{{\"U}}ber mulch", abstract = {{{TEXTS[1]}}}, date = {{2021-05}}}}
"""


@pytest.mark.parametrize(
    "content",
    [RIS, RIS.replace("  - ", "\xa0\xa0– "), BIBTEX],
    ids=["RIS", "RIS from a web page", "BibTeX"],
)
def test_references_are_named_by_title_and_described_by_abstract(content, tmp_path):
    (path := tmp_path / "references").write_text(content, "utf-8-sig", newline="\r\n")
    papers = read_entities(path)
    assert (papers.names, papers.texts) == (["On soil & DNA", "Über mulch"], TEXTS)
    assert papers.table[["year", "keywords", "author"]].to_numpy().tolist() == [
        ["2020", "soil; seeds", "Müller, A."],
        ["2021", "", ""],
    ]
    path.write_text(content[:-12], "utf-8")
    with pytest.raises(InputError, match=r"cut short|entry on line 11"):
        read_entities(path)


def test_a_journals_full_name_is_its_journal(tmp_path):
    (tmp_path / "papers.ris").write_text(RIS, "utf-8")
    assert read_entities(tmp_path / "papers.ris").table["journal"].tolist() == ["", "Vines"]

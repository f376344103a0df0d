import pytest

from conceptree.errors import InputError
from conceptree.taxonomies.pairs import as_pairs, as_terms, read_pairs, read_terms

PAIRS = [("swan", "bird"), ("null", "café")]


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "f").write_bytes(text.encode(encoding))
        return tmp_path / "f"

    return write


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "swan,bird\nnull,café",
        "Hyponym;Hypernym\r\n\r\nswan;bird\r\n;\r\nnull;café\r\n",
        "Our terms\nExported:,today\n\nid,Parent Term,Child Term\n1,bird,swan\n2,café,null",
        "subcategory,category\nswan,bird\nsubcategory,category\nnull,café",
        "0\tswan\tbird\n1\tnull\tcafé",
        "# a comment, with a comma\nswan|bird|1\nnull|café|0",
        ",swan,bird,\n,null,café,",
        "swan bird\nnull -> café",
        "```csv\nswan,bird\nnull,café\n```",
    ],
)
def test_pairs_as_people_save_them(file, text, encoding):
    assert read_pairs(file(text, encoding)) == PAIRS


def test_a_pair_that_looks_like_a_header_further_down_is_a_pair(file):
    assert read_pairs(file("swan,bird\nproduct,category"))[1] == ("product", "category")


def test_a_pair_needs_both_sides(file):
    path = file("child,parent\nbird,\nswan,bird")
    with pytest.raises(InputError, match="line 2 has no hypernym"):
        read_pairs(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no pairs"),
        ("swan\ngoose", "no pairs"),
        ("hyponym,hypernym", "no pairs below the header"),
        ("swan,bird\n,bird", "line 2 has no hyponym"),
        ("swan,bird\nswan,bird,animal\ngoose,bird", "line 2 has more than two terms"),
        ("child,parent\nswan,bird,animal\ngoose,bird", "more cells than the header has on line 2"),
        ("id,name,parent\n1,bird,0\n2,swan,1", "the hypernyms are numbers"),
    ],
)
def test_what_is_not_pairs_is_refused(file, text, message):
    with pytest.raises(InputError, match=message):
        read_pairs(file(text))


def test_terms_keep_their_commas(file):
    text = 'Term\r\nwork, economy\r\n\r\n"a ""b"", c"\r\n007\r\n'
    assert read_terms(file(text, "utf-16")) == ["work, economy", 'a "b", c', "007"]
    with pytest.raises(InputError, match="no terms"):
        read_terms(file("\n"))


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_frames_follow_the_rules_of_files(library):
    frame = pytest.importorskip(library).DataFrame
    assert as_pairs(frame({"parent": ["bird"], "child": ["swan"]})) == [("swan", "bird")]
    assert as_pairs(frame({"a": ["swan"], "b": ["bird"]})) == [("swan", "bird")]
    assert as_terms(frame({"count": [3, 4], "term": ["swan", "oak"]})) == ["swan", "oak"]

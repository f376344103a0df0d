import pytest

from conceptree.errors import InputError
from conceptree.isa.vectors import WordTable
from experiments.datasets import wordnet_base

FILES = {
    "data.noun": """  1 A licence
01 05 n 01 big_cat 0 000 | an animal
02 18 n 01 person 0 000 | a human
03 18 n 01 tiger 0 001 @ 02 n 0000 | a fierce person
04 05 n 02 tiger 0 Felis_tigris 0 001 @ 01 n 0000 | a striped cat""",
    "index.noun": """big_cat n 1 0 1 0 01
person n 1 0 1 0 02
tiger n 2 1 @ 2 1 03 04
felis_tigris n 1 1 @ 1 0 04""",
    "cntlist.rev": "tiger%1:18:00:: 1 9",
    "data.verb": "",
    "index.verb": "",
}


def test_senses_are_weighed_by_their_counts_and_then_by_their_context(tmp_path, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(InputError, match="Install wordnet-base"):
        wordnet_base.read()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    taxonomy = wordnet_base.read()
    assert list(taxonomy) == [("tiger", "person"), ("tiger", "big cat")]
    assert taxonomy.look_up("Felis tigris") == {3: 1}
    assert taxonomy.look_up("tiger") == pytest.approx({2: 1, 3: 0.8 / (9**0.5 + 1)})
    vectors = WordTable(["tiger", "cat", "person"], [[1, 0.1], [1, 0], [0, 1]])
    senses = wordnet_base.with_context(taxonomy, vectors).look_up("tiger")
    assert (senses[3], senses[2] < 0.01) == (1, True)

"""OBO, as its specification has it."""

import pytest

from conceptree import InputError, InputWarning, apply_decisions, read_taxonomy

TEXT = r"""[Typedef]
id: part_of
is_a: overlaps

[Term]
id: X:1
name: food ! for people

! A comment between stanzas.
[Term]
id: X:2
name: fruit\! \{fresh\} {source="a ! b"}
def: "Sweet ! and \"ripe\".\nMostly." [url:http\://a.example/b c, X:y]
is_a: X:1! food
relationship: part_of X:1  ! food
[Term]
name: "Conference" pear
id: X:3
exact_synonym: "Pyrus" []

is_a: X:2  {source="x"}  ! fruit

[Term]
id: X:3
synonym: "poire!" EXACT [] ! French
is_a:X:1

[Term]
id: X:4
name: old
is_obsolete: true

[Instance]
id: X:5
name: this pear
"""
FRUIT, PEAR = "fruit! {fresh}", '"Conference" pear'
pytestmark = pytest.mark.filterwarnings("ignore:.*deprecated")


def test_comments_quotes_escapes_and_repeated_stanzas(file):
    with pytest.warns(InputWarning, match="1 deprecated"):
        found = read_taxonomy(file("a.obo", TEXT))
    assert list(found) == [(FRUIT, "food"), (PEAR, FRUIT), (PEAR, "food")]
    assert found.definitions[1] == 'Sweet ! and "ripe". Mostly.'
    assert found.synonyms[2] == ["Pyrus", "poire!"]


def test_only_the_decided_lines_change(applied):
    decisions = "hyponym_id,hypernym_id,reason,term,parent_id\nX:3,X:1,implied,,\n,,,a {b}!,X:1\n"
    output = applied("a.obo", TEXT.replace("\n", "\r\n"), decisions)
    new = "true\n\n[Term]\nid: X:6\nname: a \\{b\\}\\!\nis_a: X:1 ! food\n"
    expected = TEXT.replace("is_a:X:1\n", "").replace("true\n", new)
    assert output.read_bytes().decode() == expected.replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [("[Term]\nname: a\n", "line 1 has no id"), ("[Term]\nid: X:1\nstray words\n", "line 3 is no")],
)
def test_a_broken_file_is_refused_by_line(file, text, message):
    with pytest.raises(InputError, match=message):
        read_taxonomy(file("a.obo", text))


def test_a_new_definition_keeps_the_sources_and_is_listed(file, tmp_path):
    decisions = file("d.csv", "hyponym_id,better_parent_id,definition\nX:2,X:6,Juicy.\n")
    text = TEXT + "\n[Term]\nid: X:6\nname: crop\n"
    changes = apply_decisions(file("a.obo", text), decisions, output := tmp_path / "new.obo")
    assert changes.to_numpy().tolist() == [
        ["moved", "X:2", FRUIT, "food", "crop"],
        ["described", "X:2", FRUIT, "crop", "crop"],
    ]
    text = text.replace(r"Sweet ! and \"ripe\".\nMostly.", "Juicy.")
    assert output.read_text() == text.replace("X:1! food", "X:6 ! crop")

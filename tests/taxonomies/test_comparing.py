"""The differences between two versions of a taxonomy."""

import json
import random

import pandas as pd
import pytest

from conceptree.taxonomies.comparing import diff_taxonomies

OLD = "id,parent,name\n1,,Food\n2,1,Fruit\n3,2,Pears\n4,1,Saws\n"
OLD += "5,4,Other\n6,,Tools\n7,2,Other\n8,6,Awls\n"
NEW = "id,parent,name\n1,,Food\n2,1,Fruits\n3,2,Pears\n4,6,Saws\n"
NEW += "5,4,Other\n6,,Tools\n7,2,Other\n9,2,Figs\n"
OUTLINES = (
    "Food\n Fruit\n  Pears\n  Plums\n  Other\n Saws\n  Other\nTools\n Awls\n",
    "Food\n Fruits\n  Pears\n  Plums\n  Other\n  Figs\nTools\n Saws\n  Other\n",
)


@pytest.mark.parametrize("texts", [(OLD, NEW), OUTLINES])
def test_each_kind_of_change_is_listed_once_with_ids_or_without(file, texts):
    found = diff_taxonomies(file("old.txt", texts[0]), file("new.txt", texts[1]))
    assert found.drop(columns="id").to_numpy().tolist() == [
        ["added", "Figs", "", "Food > Fruits"],
        ["removed", "Awls", "Tools", ""],
        ["moved", "Saws", "Food", "Tools"],
        ["renamed", "Fruits", "Fruit", "Fruits"],
    ]


def test_two_formats_of_one_taxonomy_do_not_differ(file):
    pairs = [("Fruit", "Food"), ("Pears", "Fruit")]
    assert diff_taxonomies(pairs, file("a.csv", OLD[: OLD.index("4,1")])).empty


@pytest.mark.filterwarnings("ignore:.*deprecated")
def test_a_concept_that_is_now_deprecated_is_removed(file):
    text = "[Term]\nid: X:1\n[Term]\nid: X:2\nis_a: X:1\n[Term]\nid: X:3\nname: Awls\nis_a: X:1\n"
    found = diff_taxonomies(file("a.obo", text), file("b.obo", text + "is_obsolete: true\n"))
    assert found.to_numpy().tolist() == [["removed", "X:3", "Awls", "X:1", "deprecated"]]


def spelt(parents, layout):
    def path(i):
        return [*path(parents[i]), f"T{i}"] if i else ["T0"]

    def nested(i):
        return {"name": f"T{i}", "children": [nested(c) for c in parents if parents[c] == i]}

    paths = sorted(map(path, [0, *parents]))
    return {
        "ids.csv": "id,parent,name\nc0,,T0\n"
        + "".join(f"c{i},c{p},T{i}\n" for i, p in parents.items()),
        "pairs.csv": "child,parent\n" + "".join(f"T{i},T{p}\n" for i, p in parents.items()),
        "paths.txt": "\n".join(map(" > ".join, paths)),
        "outline.txt": "\n".join("  " * (len(p) - 1) + p[-1] for p in paths),
        "levels.csv": "level,title\n" + "".join(f"{len(p)},{p[-1]}\n" for p in paths),
        "nested.json": json.dumps(nested(0), indent=2),
        "a.obo": "[Term]\nid: X:0\nname: T0\n"
        + "".join(f"\n[Term]\nid: X:{i}\nname: T{i}\nis_a: X:{p}\n" for i, p in parents.items()),
    }[layout]


@pytest.mark.parametrize(
    "layout",
    ["ids.csv", "pairs.csv", "paths.txt", "outline.txt", "levels.csv", "nested.json", "a.obo"],
)
@pytest.mark.parametrize("seed", range(5))
def test_what_is_applied_to_a_random_tree_is_what_differs(applied, file, layout, seed):
    rng = random.Random(seed)
    parents = {i: rng.randrange(i) for i in range(1, 25)}
    moves = {
        i: rng.choice([p for p in range(i) if p != parents[i]]) for i in rng.sample(range(2, 25), 5)
    }
    added = {i: rng.randrange(i) for i in (25, 26)}
    rows = [{"hyponym": f"T{i}", "better_parent": f"T{p}"} for i, p in moves.items()]
    rows += [{"term": f"T{i}", "parent": f"T{p}"} for i, p in added.items()]
    output = applied(layout, spelt(parents, layout), pd.DataFrame(rows).to_csv(index=False))

    meant = [(f"T{i}", f"T{p}") for i, p in (parents | moves | added).items()]
    assert diff_taxonomies(meant, output).empty
    found = diff_taxonomies(file(layout, spelt(parents, layout)), output)
    expected = {("moved", f"T{i}") for i in moves} | {("added", f"T{i}") for i in added}
    assert set(zip(found["change"], found["label"], strict=True)) == expected


def test_the_command_lists_and_counts_the_changes(cli, file):
    paths = file("old.csv", OLD), file("new.csv", NEW)
    code, listed, said = cli("isa", "diff", *paths, "--format", "json")
    assert (code, said.strip()) == (0, "1 added, 1 removed, 1 moved, 1 renamed.")
    assert json.loads(listed) == diff_taxonomies(*paths).to_dict("records")

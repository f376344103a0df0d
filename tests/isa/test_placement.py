import numpy as np
import pytest

from conceptree.errors import InputError, InputWarning
from conceptree.isa.ranking.entries import Entry
from conceptree.isa.ranking.ranker import Ranker, fit_weights
from conceptree.isa.ranking.signals import Shortlist
from conceptree.isa.ranking.sources import Sources
from conceptree.taxonomies.graph import Taxonomy

SHOP = {
    "product": ["clothing", "furniture", "food", "tool"],
    "clothing": ["shirt", "trousers", "Rain Coats", "sweater", "shoe"],
    "shoe": ["sandal", "boot", "sneaker"],
    "furniture": ["chair", "table", "sofa", "bed", "bookcase"],
    "food": ["fruit", "cheese", "bread"],
    "fruit": ["apple", "banana", "pear", "cherry"],
    "tool": ["hammer", "screwdriver", "drill", "wrench"],
}
LINKS = [(child, parent) for parent, children in SHOP.items() for child in children]


def best(model, term, links=LINKS):
    return model.parents(term, taxonomy=links, top=1).iloc[0]


@pytest.mark.parametrize(
    ("term", "parent"),
    [("peach", "fruit"), ("pliers", "tool"), ("office chairs", "chair"), ("Jacket", "clothing")],
)
def test_a_new_term_finds_its_parent(pretrained, term, parent):
    row = best(pretrained, term)
    assert (row["term"], row["parent"], row["note"]) == (term, parent, "")
    assert set(row["neighbours"]) <= set(SHOP.get(parent, []))


def test_the_scores_are_shares_in_order(pretrained):
    table = pretrained.parents("peach", taxonomy=LINKS, top=100)
    assert table["rank"].tolist() == list(range(1, len(LINKS) + 2))
    assert table["score"].is_monotonic_decreasing
    assert 0.9 < table["score"].sum() <= 1
    assert "pear" in table["neighbours"][0]


@pytest.mark.parametrize("term", ["rain_coat", "raincoats", "RAIN-COAT"])
def test_another_spelling_is_recognised(pretrained, term):
    row = best(pretrained, term)
    assert row["note"] == "already there as Rain Coats, under clothing"
    assert row["parent"] != "Rain Coats"


def test_it_says_when_no_parent_fits(pretrained):
    assert best(pretrained, "democracy")["note"] == "no parent fits"
    assert best(pretrained, "laptop")["note"] == "no parent fits", "though it is like an apple"
    with pytest.warns(InputWarning, match="Unknown words"):
        row = best(pretrained, "qzxv")
    assert (row["note"], row["parent"], np.isnan(row["score"])) == ("no parent fits", None, True)


def test_a_term_in_a_loop_still_has_the_rest_of_the_taxonomy(pretrained):
    with pytest.warns(InputWarning, match="loop"):
        assert best(pretrained, "fruit", [*LINKS, ("product", "fruit")])["parent"] == "food"


def test_the_order_of_the_links_does_not_matter(pretrained):
    scores = [best(pretrained, "peach", links)["score"] for links in (LINKS, LINKS[::-1])]
    assert scores[0] == pytest.approx(scores[1], abs=1e-3)


def test_the_smallest_taxonomies(pretrained):
    assert best(pretrained, "pear", [("apple", "fruit")])["parent"] == "fruit"
    assert best(pretrained, "fruit", [("apple", "fruit")])["note"] == "already there as fruit"
    with pytest.warns(InputWarning, match="fruit -> fruit"):
        assert best(pretrained, "pear", [("fruit", "fruit")])["parent"] == "fruit"
    with pytest.raises(InputError, match="no links"):
        best(pretrained, "pear", [])


def test_a_hidden_term_leaves_no_trace_in_the_shape_of_the_tree():
    whole, rest = (
        Ranker(Taxonomy.of(links), Sources(), "term")
        for links in (LINKS, [link for link in LINKS if link[0] != "pear"])
    )
    (hidden,) = whole.index.candidates(
        [whole.as_new(Entry("pear"), [whole.taxonomy.index["pear"]])]
    )
    (new,) = rest.index.candidates([rest.as_new(Entry("pear"), [])])
    columns = [i for i, name in enumerate(new.names) if ":" not in name and "votes" not in name]
    by_label = [
        {ranker.taxonomy.labels[c]: row[columns] for c, row in zip(*case[:2], strict=True)}
        for ranker, case in ((whole, hidden), (rest, new))
    ]
    assert by_label[0].keys() == by_label[1].keys()
    for label in ("fruit", "food"):
        assert by_label[0][label] == pytest.approx(by_label[1][label], abs=1e-4)


def test_tuning_finds_planted_weights():
    rng = np.random.default_rng(0)
    planted, examples = np.array([2.0, -1.0, 0.5]), []
    for signals in rng.normal(size=(2000, 6, 3)):
        chosen = (signals @ planted + rng.gumbel(size=6)).argmax()
        examples.append(
            (
                Shortlist(np.arange(6), signals, (*"abc",), [], np.zeros(6), 0),
                np.arange(6) == chosen,
            )
        )
    assert list(fit_weights(examples, {}).values()) == pytest.approx(planted, abs=0.15)


def test_the_weights_are_tuned_to_the_taxonomy(pretrained):
    """Here a phrase goes under its first word, where WordNet would put it under its last."""
    stuffs, things = ["oak", "steel", "glass", "leather"], ["chair", "table", "box", "door", "lamp"]
    links = [(f"{stuff} {thing}", stuff) for stuff in stuffs for thing in things][1:]
    links += [(term, "goods") for term in stuffs + things]
    assert best(pretrained, "oak chair", links)["parent"] == "oak"


def test_the_shape_of_the_tree_shows_a_reversed_link(pretrained):
    """The model knows nothing against (tool, jig), but it leaves a second parent that is a root."""
    row = pretrained.check([*LINKS, ("tool", "dremel")]).iloc[0]
    assert (row["hypernym"], row["reason"]) == ("dremel", "reversed")


def test_a_small_root_is_no_reversal_where_roots_are_common(pretrained):
    """So it is in an ontology whose concepts are mostly joined by `part of`."""
    others = [(f"part {number}", f"organ {number}") for number in range(30)]
    assert "reversed" not in set(pretrained.check([*LINKS, *others, ("tool", "dremel")])["reason"])


def test_a_long_loop_is_spelt_out_in_short(pretrained):
    table = pretrained.check([(f"item {i}", f"item {(i + 1) % 40}") for i in range(40)])
    assert set(table["reason"]) == {"loop"}
    assert table["detail"].str.count("->").max() == 12


def test_a_sound_taxonomy_raises_no_doubt(pretrained):
    assert set(pretrained.check(LINKS)["kind"]) <= {"", "weak"}


def test_two_spellings_of_one_term_are_pointed_out(pretrained):
    with pytest.warns(InputWarning, match='"fruit" and "Fruits."'):
        pretrained.check([*LINKS, ("plum", "Fruits.")])


@pytest.mark.parametrize(
    ("removed", "added", "reason", "better", "detail"),
    [
        (("pear", "fruit"), ("pear", "tool"), "unrelated", "fruit", "far more than it fits tool"),
        (("hammer", "tool"), ("tool", "hammer"), "reversed", "", "hammer is a kind of tool"),
        (None, ("pear", "food"), "implied", "", "pear -> fruit -> food"),
        (None, ("food", "pear"), "loop", "", "food -> pear -> fruit -> food"),
        (None, ("bed", "bed"), "loop", "", "bed -> bed"),
    ],
)
def test_a_planted_fault_comes_first_with_its_reason(
    pretrained, removed, added, reason, better, detail
):
    table = pretrained.check([*(link for link in LINKS if link != removed), added])
    row = table.fillna("").iloc[0]
    assert (row["hyponym"], row["hypernym"], row["reason"]) == (*added, reason)
    assert detail in row["detail"]
    assert row["better_parent"] == better or reason == "loop"
    assert row["kind"] == {"loop": "fault", "implied": "style"}.get(reason, "mistake")


def test_a_leaf_can_be_a_parent_even_where_no_concept_repeats_its_parents_name(pretrained):
    instruments = {
        "Woodwinds": "Flutes Oboes Harmonicas Clarinets",
        "Strings": "Harps Violins Cellos",
    }
    links = [(child, parent) for parent, own in instruments.items() for child in own.split()]
    assert best(pretrained, "Diatonic Harmonicas", [*LINKS, *links])["parent"] == "Harmonicas"

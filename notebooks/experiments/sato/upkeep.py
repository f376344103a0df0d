"""Measure `parents`, `check` and `build` on real taxonomies, with the packaged model."""

import json
import time
import tracemalloc
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from conceptree.datasets.cache import fetch
from conceptree.isa import IsA
from conceptree.isa.tasks.building import UNPLACED, head_among
from conceptree.isa.tasks.checking import KINDS
from conceptree.isa.vectors.opening import NO_ENCODER
from conceptree.taxonomies.graph import Pair, Taxonomy
from conceptree.taxonomies.reading import as_taxonomy
from conceptree.text.terms import canonical, normalise
from experiments.datasets import hypernymy

FILES = {
    "iab-content": "iab-content-3.1.tsv",
    "iab-products": "iab-adproduct-2.0.tsv",
    "audioset": "audioset.json",
    "physh": "physh.ttl",
    "uat": "uat.rdf",
    "kldb": "kldb.ttl",
    "naics": "naics-2017.xlsx",
    "evidence": "eco.obo",
    "anatomy": "mouse-anatomy.owl",
}


def load(name: Any) -> Taxonomy:
    """`science`, `venues`, one of `FILES`, or what `read_taxonomy` takes."""
    if not isinstance(name, str):
        return as_taxonomy(name)
    if name in FILES:
        return as_taxonomy(fetch(f"taxonomies/{FILES[name]}"))
    given = {"science": hypernymy.science, "venues": venues}.get(name)
    return as_taxonomy(given() if given else name)


def venues() -> list[Pair]:
    """Foursquare's categories of March 2014, under one root: a tree of topics as much as kinds."""

    def links(categories: list[dict[str, Any]], parent: str) -> Iterator[Pair]:
        for category in categories:
            yield category["name"], parent
            yield from links(category.get("categories", []), category["name"])

    return list(links(json.loads(fetch("place-types/foursquare.json").read_bytes()), "Place"))


def with_moved_leaves(tree: Taxonomy, seed: int) -> tuple[Taxonomy, set[str]]:
    """Move 1% of the leaves, and at least 20, under random other parents. Return their ids too."""
    rng, inner = np.random.default_rng(seed), np.flatnonzero(tree.children.counts)
    leaves = np.flatnonzero((tree.children.counts == 0) & (tree.parents.counts > 0))
    moved = rng.permutation(leaves)[: max(20, len(leaves) // 100)].tolist()
    new = [(leaf, rng.choice(np.setdiff1d(inner, tree.above(leaf)))) for leaf in moved]
    links = np.vstack([tree.links[~np.isin(tree.links[:, 0], moved)], new])
    return replace(tree, links=links, faults=()), set(map(tree.id_of, moved))


def planted(model: IsA, tree: Taxonomy, seed: int) -> dict[str, float]:
    """Of as many top doubts as leaves were moved, the share that are those; and other shares."""
    changed, moved = with_moved_leaves(tree, seed)
    table = model.check(changed)
    table = table[~table["kind"].isin(["fault", "style"])]
    is_moved, listed = table["hyponym_id"].isin(moved), table["kind"] == "mistake"
    was = set(map(tuple, np.vectorize(tree.id_of)(tree.links).tolist()))
    found = table[is_moved & listed]
    back = [
        link in was for link in zip(found["hyponym_id"], found["better_parent_id"], strict=True)
    ]
    return {
        "moved": len(moved),
        "at the top": is_moved.head(len(moved)).mean(),
        "listed": len(found) / len(moved),
        "listed with --all": (is_moved & (table["kind"] != "")).sum() / len(moved),
        "sound links listed": (listed & ~is_moved).sum(),
        "put back": sum(back) / max(len(back), 1),
    }


def first_children(model: IsA, tree: Taxonomy) -> dict[str, float]:
    """Take all children from some parents, and place one of each: can a leaf be a parent?"""
    counts, rng = tree.children.counts, np.random.default_rng(0)
    parents = [p for p in np.flatnonzero(counts).tolist() if not counts[tree.children[p]].any()]
    chosen = rng.permutation(parents)[: len(parents) // 3].tolist()
    rest = tree.without_concepts([child for parent in chosen for child in tree.children[parent]])
    terms = [tree.labels[rng.choice(tree.children[parent])] for parent in chosen]
    placed = model.parents(terms, taxonomy=rest, top=1)["parent_id"]
    return {"terms": len(terms), "first right": np.mean(placed == list(map(tree.id_of, chosen)))}


def run(taxonomy: str, described: bool, seeds: Sequence[int]) -> dict[str, pd.DataFrame]:
    """`parents` in each setting, `check` as published, and `check` with moved leaves."""
    model, tree = IsA.pretrained(), load(taxonomy)
    settings = [("encoder", None, False), ("no encoder", NO_ENCODER, False)]
    settings += [("encoder, described", None, True)] * described
    placing = (
        model.evaluate(tree, described=with_more, vectors=vectors, seed=seed).assign(
            setting=name, seed=seed
        )
        for name, vectors, with_more in settings
        for seed in seeds
    )
    checked = model.check(tree)
    kinds = checked["kind"].value_counts().reindex(KINDS[:-1], fill_value=0)
    size = {"concepts": len(tree.labels), "links": len(tree.links)}
    listed = checked[checked["kind"].isin(["fault", "mistake", "weak"])].fillna({"hypernym_id": ""})
    return {
        "published": pd.DataFrame([size | kinds.to_dict()]),
        "listed": listed[["hyponym_id", "hypernym_id", "reason", "kind"]],
        "placing": pd.concat(placing),
        "first children": pd.DataFrame([first_children(model, tree)]),
        "planted": pd.DataFrame({"seed": seed} | planted(model, tree, seed) for seed in seeds),
    }


def built(model: IsA, gold: Taxonomy) -> pd.DataFrame:
    """`build` on a taxonomy's terms, and each phrase under its head word, against its links."""
    table, terms = model.build(gold.labels), {canonical(term): term for term in gold.labels}
    links = {
        "build": table.dropna(subset="parent")[["term", "parent"]].to_numpy().tolist(),
        "head word": [(t, head) for t in gold.labels if (head := head_among(t, terms))],
    }
    unplaced = {"build": (table["basis"] == UNPLACED).sum()}
    unplaced["head word"] = len(set(gold.labels).difference(*links["head word"]))
    rows = []
    for method, pairs in links.items():
        found, true = (_relations(one, set(gold.terms)) for one in (as_taxonomy(pairs), gold))
        for kind in true:
            both = len(found[kind] & true[kind])
            shares = both / len(found[kind]), both / len(true[kind])
            f1 = 2 * both / (len(found[kind]) + len(true[kind]))
            rows.append((method, kind, *shares, f1, len(gold.labels), unplaced[method]))
    columns = ["method", "pairs", "precision", "recall", "F1", "terms", "unplaced"]
    return pd.DataFrame(rows, columns=columns)


def _relations(tree: Taxonomy, terms: set[str]) -> dict[str, set[Pair]]:
    """The links and the ancestors among some terms. A link passes through any other concept."""
    labels, links, ancestors = list(map(normalise, tree.labels)), set(), set()
    for concept in (concept for concept, label in enumerate(labels) if label in terms):
        above = tree.above(concept)[1:]
        ancestors |= {(labels[concept], labels[c]) for c in above if labels[c] in terms}
        for parent in (queue := list(tree.parents[concept])):
            if labels[parent] in terms:
                links.add((labels[concept], labels[parent]))
            else:
                queue += [c for c in tree.parents[parent] if c not in queue]
    return {"links": links, "ancestors": ancestors}


def physical_things(model: IsA, size: int) -> Taxonomy:
    """The top of WordNet's physical things, as a large taxonomy to time the commands on."""
    wordnet = model.taxonomy_
    kept = wordnet.below(max(wordnet.look_up("physical entity")))
    kept = list(dict.fromkeys([*kept, *wordnet.below(0)]))[:size]
    tree = replace(wordnet, ids=list(map(str, range(len(wordnet.labels)))))
    tree = replace(tree, synonyms=[()] * len(tree.ids), definitions=[""] * len(tree.ids))
    return tree.without_concepts(np.setdiff1d(np.arange(len(tree.ids)), kept).tolist())


def check_cost(model: IsA, size: int) -> dict[str, float]:
    """The time of `check` with no encoder, and the memory that it adds."""
    tree = physical_things(model, size)
    start = time.process_time()
    model.check(tree, vectors=NO_ENCODER)
    seconds = time.process_time() - start
    tracemalloc.start()
    model.check(tree, vectors=NO_ENCODER)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"concepts": len(tree.labels), "seconds": seconds, "gigabytes": peak / 1e9}

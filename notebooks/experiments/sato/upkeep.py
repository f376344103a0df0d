"""Measure `parents`, `check` and `build` on real taxonomies, with the packaged model."""

import json
import time
import tracemalloc
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from conceptree.datasets.cache import cache_folder, fetch
from conceptree.isa import IsA
from conceptree.isa.tasks.building import UNPLACED, head_among
from conceptree.isa.tasks.structure import CERTAIN
from conceptree.isa.vectors import Vectors, open_vectors
from conceptree.taxonomies.graph import Pair, Taxonomy
from conceptree.taxonomies.reading import as_taxonomy
from conceptree.text.terms import canonical, normalise
from experiments.datasets import hypernymy

FILES = {
    "iab-content": "iab-content-3.1.tsv",
    "iab-products": "iab-adproduct-2.0.tsv",
    "audioset": "audioset.json",
    "physh": "physh.ttl",
    "eco": "eco.obo",
}


def load(name: str) -> Taxonomy:
    """`science`, `venues`, one of `FILES`, or the path of a file."""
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


def encoder_named(name: str) -> Vectors:
    """A sentence encoder that keeps its vectors."""
    return open_vectors(name, cache=cache_folder() / "encoders")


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
    table = table[~table["reason"].isin(CERTAIN)]
    is_moved, listed = table["hyponym_id"].isin(moved), table["reason"] != ""
    was = set(map(tuple, np.vectorize(tree.id_of)(tree.links).tolist()))
    found = table[is_moved & listed]
    back = [
        link in was for link in zip(found["hyponym_id"], found["better_parent_id"], strict=True)
    ]
    return {
        "moved": len(moved),
        "at the top": is_moved.head(len(moved)).mean(),
        "listed": len(found) / len(moved),
        "put back": sum(back) / max(len(back), 1),
    }


def run(taxonomy: str, encoder: str, seeds: Sequence[int]) -> dict[str, pd.DataFrame]:
    """`parents` in each setting, `check` as published, and `check` with moved leaves."""
    model, tree = IsA.pretrained(), load(taxonomy)
    vectors = {"packaged": None} | ({"encoder": encoder_named(encoder)} if encoder else {})
    has_more = any(tree.definitions) or any(tree.synonyms)
    placing = (
        model.evaluate(tree, described=described, vectors=vectors[name], seed=seed).assign(
            vectors=name, described=described, seed=seed
        )
        for name in vectors
        for described in (False, True)[: 1 + has_more]
        for seed in seeds
    )
    reasons = model.check(tree)["reason"].value_counts().drop("", errors="ignore")
    size = {"concepts": len(tree.labels), "links": len(tree.links)}
    return {
        "published": pd.DataFrame([size | reasons.to_dict()]),
        "placing": pd.concat(placing),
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


def check_cost(model: IsA, size: int) -> dict[str, float]:
    """The time of `check` on the top of WordNet's physical things, and the memory that it adds."""
    wordnet = model.taxonomy_
    kept = wordnet.below(max(wordnet.look_up("physical entity")))
    kept = list(dict.fromkeys([*kept, *wordnet.below(0)]))[:size]
    tree = replace(wordnet, ids=list(map(str, range(len(wordnet.labels)))))
    tree = replace(tree, synonyms=[()] * len(tree.ids), definitions=[""] * len(tree.ids))
    tree = tree.without_concepts(np.setdiff1d(np.arange(len(tree.ids)), kept).tolist())
    start = time.process_time()
    model.check(tree)
    seconds = time.process_time() - start
    tracemalloc.start()
    model.check(tree)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"concepts": len(tree.labels), "seconds": seconds, "gigabytes": peak / 1e9}

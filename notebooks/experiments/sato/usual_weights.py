"""Fit the weights that `parents` starts from in a user's taxonomy."""

from collections.abc import Iterator

import numpy as np

from conceptree.isa import IsA
from conceptree.isa.ranking.ranker import Example, ParentRanker, fit_weights
from conceptree.isa.vectors import Vectors
from conceptree.taxonomies.graph import Taxonomy
from experiments.sato.upkeep import load

BRANCHES = (
    "clothing, furniture, food, beverage, tool, vehicle, sport, building, musical instrument, "
    "disease, discipline, mammal, container, game, machine, social event"
)
"""Parts of WordNet, each taken as a taxonomy of its own."""
_FROM_WORDNET = ("kinds: ", "is listed as its kind")


def fit(encoder: Vectors | None, each: int) -> dict[str, float]:
    """From `each` concepts of every branch, and four times as many of the ontology ECO."""
    model, examples = IsA.pretrained(), list[Example]()

    def drawn(tree: Taxonomy, count: int, described: bool = False) -> Iterator[Example]:
        given = model.model_, model.vectors_, tree.with_singulars(), encoder
        return iter(ParentRanker(*given, described=described, examples=count).examples.values())

    for name in BRANCHES.split(", "):
        for number, (case, right) in enumerate(drawn(branch(model.taxonomy_, name), each)):
            # Looked up in WordNet, its own terms would always be placed rightly. A user's are not.
            known = [not (number % 3 and one.startswith(_FROM_WORDNET)) for one in case.names]
            examples.append((case._replace(signals=case.signals * np.array(known)), right))
    for described in (False, True):
        examples += drawn(load("eco"), 4 * each, described)
    return {name: round(weight, 3) for name, weight in fit_weights(examples, {}).items()}


def branch(wordnet: Taxonomy, name: str, most: int = 400) -> Taxonomy:
    """The concepts nearest below the largest sense of a word, as pairs of labels."""
    below = max((wordnet.below(sense) for sense in wordnet.look_up(name)), key=len)[:most]
    links = wordnet.links[np.isin(wordnet.links, below).all(axis=1)].tolist()
    named = [(wordnet.labels[child], wordnet.labels[parent]) for child, parent in links]
    return Taxonomy.of([(child, parent) for child, parent in named if child != parent])

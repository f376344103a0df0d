"""WordNet as pairs of words: for the paper's method to train on, and to place terms in."""

from collections import defaultdict
from functools import cache
from itertools import combinations

import numpy as np

from conceptree.datasets import wordnet
from conceptree.isa.training.relations import Relations, distinct_pairs
from conceptree.taxonomies.graph import Taxonomy
from conceptree.text.terms import normalise


@cache
def relations() -> Relations:
    """The noun and verb pairs of WordNet's transitive closure, and its synonyms, in every sense."""
    lexicon = wordnet.load()
    index: dict[str, int] = {}
    members: dict[str, list[int]] = defaultdict(list)
    for entries in lexicon.entries.values():
        for word, senses in entries.items():
            number = index.setdefault(normalise(word), len(index))
            for synset in senses:
                members[synset].append(number)

    def pairs(above: dict[str, list[str]]) -> np.ndarray:
        left: list[int] = []
        right: list[int] = []
        for synset, others in above.items():
            words = [word for other in others for word in members.get(other, ())]
            for word in members[synset]:
                left += [word] * len(words)
                right += words
        return distinct_pairs(np.column_stack([left, right]))

    linked = [key for key in members if not lexicon.synsets[key].classes]
    return Relations(
        terms=list(index),
        hypernyms=pairs({synset: list(lexicon.ancestors(synset)) for synset in linked}),
        synonyms=distinct_pairs(
            pair for words in members.values() for pair in combinations(sorted(words), 2)
        ),
        links=pairs({synset: lexicon.parents(synset) for synset in linked}),
    )


@cache
def nouns() -> Taxonomy:
    """Each noun, linked to every word for a parent of any of its senses."""
    lexicon = wordnet.load()
    return Taxonomy.of(
        (child, parent)
        for key, synset in lexicon.synsets.items()
        if key.endswith("n")
        for above in lexicon.parents(key)
        for parent in lexicon.synsets[above].lemmas
        for child in synset.lemmas
        if child.lower() != parent.lower()
    )

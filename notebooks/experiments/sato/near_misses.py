"""A harder test than swapped pairs: is a swan a mammal?"""

from collections import defaultdict
from functools import cache

import numpy as np
from sklearn.metrics import roc_auc_score

from conceptree.isa import IsA
from conceptree.taxonomies.graph import Pair
from experiments.datasets import hypernymy
from experiments.sato.protocol import in_wordnet

_SHARED = 4


def borrowed(true: list[Pair], shared: int = _SHARED) -> list[Pair]:
    """Pair each word with the other hypernyms of words that have `shared` of its own."""
    above: dict[str, set[str]] = defaultdict(set)
    for hyponym, hypernym in true:
        above[hyponym].add(hypernym)
    return sorted(
        {
            (word, hypernym)
            for word, own in above.items()
            for others in above.values()
            if len(own & others) >= shared
            for hypernym in others - own
        }
    )


@cache
def pairs() -> hypernymy.Benchmark:
    """BLESS's true pairs, then the `borrowed` ones that WordNet does not call true."""
    true = hypernymy.benchmark("DBLESS").pairs
    false = borrowed(true)
    false = [pair for pair, listed in zip(false, in_wordnet(false), strict=True) if not listed]
    return hypernymy.Benchmark(true + false, np.repeat([1.0, 0.0], [len(true), len(false)]))


def evaluate(model: IsA) -> dict[str, float]:
    """The area under the ROC curve, and the shares of true and false pairs that are accepted."""
    data = pairs()
    log_odds, true = model.decision_function(data.pairs), data.gold == 1
    return {
        "Near misses": float(roc_auc_score(true, log_odds)),
        "true pairs accepted": float(np.mean(log_odds[true] > 0)),
        "near misses accepted": float(np.mean(log_odds[~true] > 0)),
    }

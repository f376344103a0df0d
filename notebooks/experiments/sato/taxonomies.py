"""Two tasks on a taxonomy: put its leaves back, and find faults that were planted in it."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import roc_auc_score

from conceptree.taxonomies.graph import Pair, Taxonomy
from experiments.sato.protocol import Method, filled


def leaves(taxonomy: Taxonomy) -> list[int]:
    """The terms with no children."""
    return np.flatnonzero(taxonomy.children.counts == 0).tolist()


def plant_faults(taxonomy: Taxonomy, seed: int) -> dict[Pair, str]:
    """Reverse a twentieth of the links, and move as many to a random parent.

    Returns each link, in random order, with `reversed`, `moved` or an empty string.
    """
    rng = np.random.default_rng(seed)
    links: dict[tuple[int, int], str] = {}
    for number, (child, parent) in enumerate(rng.permutation(taxonomy.links).tolist()):
        if number >= len(taxonomy.links) // 10:
            links[child, parent] = ""
        elif number % 2:
            links[parent, child] = "reversed"
        else:
            barred = {*taxonomy.parents[child], *taxonomy.below(child)}
            free = [term for term in range(len(taxonomy.labels)) if term not in barred]
            links[child, int(rng.choice(free))] = "moved"
    named = [((taxonomy.labels[a], taxonomy.labels[b]), fault) for (a, b), fault in links.items()]
    return dict(named[row] for row in rng.permutation(len(named)))


def reciprocal_rank_of(scores: np.ndarray, right: Sequence[int]) -> float:
    """One over the rank of the best right item, which takes the middle place among any ties."""
    best = scores[right].max()
    wrong = np.delete(scores, right)
    return float(1 / (1 + (wrong > best).sum() + (wrong == best).sum() / 2))


def by_pair_scores(method: Method, taxonomy: Taxonomy, seeds: Sequence[int]) -> dict[str, float]:
    """Do both tasks with nothing but a method's detection score for each pair."""
    hidden = leaves(taxonomy)
    pairs = [(taxonomy.labels[leaf], term) for leaf in hidden for term in taxonomy.labels]
    scores = filled(method, pairs).detection.reshape(len(hidden), -1)
    scores[np.arange(len(hidden)), hidden] = -np.inf
    ranks = map(reciprocal_rank_of, scores, (taxonomy.parents[leaf] for leaf in hidden))
    areas = []
    for seed in seeds:
        links = plant_faults(taxonomy, seed)
        faulty = list(map(bool, links.values()))
        areas.append(roc_auc_score(faulty, -filled(method, list(links)).detection))
    return {"Science parents": float(np.mean(list(ranks))), "Link check": float(np.mean(areas))}

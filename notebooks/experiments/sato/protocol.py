"""The paper's five tasks, and its settings for what a model may train on."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache

import numpy as np
from scipy.stats import spearmanr
from sklearn.metrics import average_precision_score, roc_auc_score

from conceptree.datasets import wordnet_pairs
from conceptree.isa.scoring.paper import Scores
from conceptree.isa.training.relations import Relations
from conceptree.taxonomies.graph import Pair
from conceptree.text.terms import canonical
from experiments.datasets import hypernymy
from experiments.metrics.ranking import threshold_accuracy

Method = Callable[[Sequence[Pair]], Scores]
"""Scores pairs, with NaN for those that it knows nothing about."""


def excluding(relations: Relations, banned: Collection[str], *, strict: bool = False) -> Relations:
    """Drop each pair that holds a banned word or its plural; if `strict`, even inside a phrase."""
    banned = {*banned, *map(canonical, banned)}

    def is_banned(term: str) -> bool:
        parts = [term, *re.findall(r"\w+", term), *term.split()] if strict else [term]
        return any(part in banned or canonical(part) in banned for part in parts)

    return relations.without(np.array([is_banned(term) for term in relations.terms]))


@cache
def training_pairs(setting: str) -> Relations:
    """WordNet's pairs: `inclusive`, `exclusive` of the benchmarks' words, or `strict`ly so."""
    strict = {"inclusive": None, "exclusive": False, "strict": True}[setting]
    relations = wordnet_pairs.relations()
    return relations if strict is None else excluding(relations, hypernymy.words(), strict=strict)


@cache
def swapped_pairs() -> hypernymy.Benchmark:
    """BLESS's true pairs, then the same with the hypernyms shuffled, less any that are true."""
    true = hypernymy.benchmark("DBLESS").pairs
    order = np.random.default_rng(0).permutation(len(true))
    shuffled = [(hyponym, true[other][1]) for (hyponym, _), other in zip(true, order, strict=True)]
    false = sorted(set(shuffled) - set(true))
    false = [pair for pair, listed in zip(false, in_wordnet(false), strict=True) if not listed]
    return hypernymy.Benchmark(true + false, np.repeat([1.0, 0.0], [len(true), len(false)]))


def in_wordnet(pairs: Sequence[Pair]) -> np.ndarray:
    """Whether the left word is a synonym or hyponym of the right in any sense."""
    relations = wordnet_pairs.relations()
    index = {term: number for number, term in enumerate(relations.terms)}
    left, right = np.array([[index.get(word.lower(), -1) for word in pair] for pair in pairs]).T
    return relations.entails(left, right) & (left >= 0) & (right >= 0)


def filled(method: Method, pairs: Sequence[Pair]) -> Scores:
    """Score every pair: one with no answer gets the median score, and no direction."""
    detection, direction, grade = method(pairs)
    return Scores(
        np.nan_to_num(detection, nan=float(np.nanmedian(detection))),
        np.nan_to_num(direction),
        np.nan_to_num(grade, nan=float(np.nanmedian(grade))),
    )


def evaluate(method: Method) -> dict[str, float]:
    """The five tasks, both detection tasks' accuracies, HyperLex's lexical split, swapped pairs."""
    result = {}
    for task in ("BLESS", "WBLESS"):
        data = hypernymy.benchmark(task)
        scores = filled(method, data.pairs).detection
        result[task] = average_precision_score(data.gold, scores)
        result[f"{task} accuracy"] = threshold_accuracy(scores, data.gold)
    result["DBLESS"] = np.mean(filled(method, hypernymy.benchmark("DBLESS").pairs).direction > 0)

    data = hypernymy.benchmark("BIBLESS")
    forward = filled(method, data.pairs)
    backward = filled(method, [(right, left) for left, right in data.pairs])
    related = np.maximum(forward.detection, backward.detection)
    directed = np.sign(forward.direction) == data.gold
    result["BIBLESS"] = threshold_accuracy(related, data.gold != 0, directed)

    for task in ("HyperLex", "HyperLex lexical"):
        data = hypernymy.benchmark(task)
        result[task] = spearmanr(filled(method, data.pairs).grade, data.gold).statistic
    data = swapped_pairs()
    result["Swapped"] = roc_auc_score(data.gold, filled(method, data.pairs).detection)
    return {task: float(value) for task, value in result.items()}

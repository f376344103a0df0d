"""For each method, a fit of a few seconds on made-up data, whose outputs move when it changes."""

import hashlib
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
import stopwordsiso

from conceptree.features.estimator import FeatureHierarchy
from conceptree.isa import IsA
from conceptree.text.stopwords import function_words, stop_words
from conceptree.text.wordlists import is_filler, word_list
from experiments.metrics.f1 import split, tree_f1
from experiments.metrics.trees import BinnedScores

TOLERANCE = 0.005
"""Well above what another processor's rounding does to these outputs."""
Outputs = dict[str, float]
_FIELDS = {
    "bread oven flour dough crust": "rye sourdough starter, croissant butter pastry",
    "guitar chords stage song album": "jazz saxophone swing, opera soprano aria",
    "goal team coach league match": "tennis racket serve, rugby scrum tackle",
    "star telescope orbit planet sky": "comet tail ice, galaxy spiral nebula",
    "garden soil seeds weeds spade": "rose thorn petal, potato harvest tuber",
}


def outputs(method: str) -> pd.DataFrame:
    """Return a method's canary: numbers, each under a name that must not change either."""
    family, preset = method.split("-")
    found = {"features": _features, "isa": _isa}[family](preset)
    return pd.DataFrame({"output": list(found), "value": list(found.values())})


def _features(method: str) -> Outputs:
    rng, kinds = np.random.default_rng(0), np.arange(400) % 10
    themes = [(broad, part) for broad, parts in _FIELDS.items() for part in parts.split(",")]
    texts = []
    for broad, narrow in (themes[kind] for kind in kinds):
        words = [*rng.choice(broad.split(), 7), *rng.choice(narrow.split(), 4)]
        words += [f"noise{number}x" for number in rng.integers(150, size=rng.integers(2, 9))]
        texts.append(" and the ".join(rng.permutation(words)))
    # An encoder's vectors differ a little between processors, so the default method counts words.
    embedder = None if method == "paper" else "weighted-lsa"
    model = FeatureHierarchy(method, embedder=embedder).fit(texts)
    scores = model.scores_
    found: Outputs = {}
    for feature, column in zip(model.tree_, scores.T, strict=True):
        name = " ".join(sorted(feature.words[:10]))
        found[f"{name}: share"] = feature.size / len(texts)
        found[f"{name}: spread"] = column.std() / (1 + column.std())
        found[f"{name}: first rows"] = (column[:3] / column.std()).mean()
    noisy = np.where(rng.random(len(kinds)) < 0.2, rng.permutation(kinds), kinds)
    labels = pd.get_dummies(noisy // 2)
    folds = [split(labels, 0, tuning_set=False).test]
    # Rounded, so that rounding elsewhere cannot break a tie between two splits.
    made_up = np.round(np.eye(10)[kinds] + rng.normal(0, 0.3, (len(kinds), 10)), 1)
    found["F1 of a small tree"] = tree_f1(BinnedScores(made_up), labels, folds, [3])[0]
    # No made-up text could hold every word that a list might gain.
    lists: Callable[[str], Iterable[str]] = stop_words if method == "paper" else function_words
    listed = [word for language in sorted(stopwordsiso.langs()) for word in sorted(lists(language))]
    if method != "paper":
        listed += filter(is_filler, sorted(word_list("fillers") | word_list("empty")))
    found[f"stop lists {hashlib.sha256(' '.join(listed).encode()).hexdigest()[:12]}"] = 0
    return dict(sorted(found.items()))


def _taxonomies() -> Outputs:
    """Each task of the ranker, with no encoder. Each field is a branch, with two of its own."""
    links = []
    for broad, parts in _FIELDS.items():
        for first, *others in map(str.split, parts.split(",")):
            links += [(first, broad.split()[0]), *((other, first) for other in others)]
    model, offline = IsA.pretrained(), {"vectors": "packaged"}
    texts, examples = ["warm loaf", "tenor solo"], {"text": ["bun"], "concept_id": ["pastry"]}
    tables = {
        "score": model.parents(["baguette", "trumpet"], taxonomy=links, top=1, **offline),
        "probability": model.classify(links, texts, examples=pd.DataFrame(examples), **offline),
        "confidence": model.map([("quasar", "astronomy")], links, **offline),
        "doubt": model.check([*links, ("piano", "potato")], **offline).head(1),
    }
    return {f"{name} {n}": v for name, table in tables.items() for n, v in enumerate(table[name])}


def _isa(method: str) -> Outputs:
    if method == "taxonomies":
        return _taxonomies()
    rng = np.random.default_rng(0)
    vectors = {f"kind{number}": rng.normal(size=12) for number in range(5)}
    links = [(f"thing{number}", f"kind{number % 5}") for number in range(150)]
    vectors |= {thing: vectors[kind] + rng.normal(0, 0.5, 12) for thing, kind in links}
    pairs = [links[0], links[1][::-1], ("thing2", "kind3"), links[-1], ("thing148", "kind0")]
    found: Outputs = {}
    variants: list[dict[str, str]] = [{}]
    if method == "paper":
        variants += [{"loss": "triplet"}, {"loss": "n-pair"}]
        variants += [{"negatives": "masked"}, {"negatives": "random"}]
    for variant in variants:
        model = IsA(method=method, vectors=vectors, steps=8).set_params(**variant)
        scored = model.fit(links[:140]).score_pairs(pairs)
        for row in scored.itertuples():
            name = " ".join([*variant.values(), row.hyponym, row.hypernym])
            found |= {f"{name}: probability": row.probability, f"{name}: grade": row.grade}
    return found

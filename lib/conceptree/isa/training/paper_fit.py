"""The paper's fit, and its steps: keep the terms with vectors, hold some out, train, measure."""

import warnings
from typing import Any

import numpy as np

from conceptree.errors import InputError, InputWarning
from conceptree.isa.scoring.model import Model, Settings
from conceptree.isa.scoring.network import Network
from conceptree.isa.scoring.paper import Inputs, Scorer, read_words
from conceptree.isa.training import sampling
from conceptree.isa.training.relations import Relations
from conceptree.isa.vectors.base import Floats, Mask, Vectors
from conceptree.metrics.calibration import fit_sigmoid

FEWEST_PAIRS, FEW_HELD_OUT = 5, 30
_CANDIDATES = 5000


def fit(pairs: Any, vectors: Vectors, settings: Settings, rng: np.random.Generator) -> Model:
    """Train the paper's network, stopping and calibrating it on held-out terms."""
    from conceptree.isa.training import angles

    relations = pairs if isinstance(pairs, Relations) else Relations.from_pairs(pairs)
    inputs = read_words(relations.terms, vectors)
    relations = with_vectors(relations, inputs)
    hidden = sampling.hold_out(relations, rng)
    seen, counts = split(relations, hidden)
    mix = sampling.mix(relations, relations.hypernyms[hidden[relations.hypernyms].any(axis=1)], rng)

    def detection(network: Network) -> Floats:
        return Scorer(network).score(inputs, mix.pairs).detection

    def quality(network: Network) -> float:
        return mix.average_precision(detection(network))

    stopping = quality if settings.epochs is None else None
    network, steps = angles.train(
        inputs.embedded.vectors, seen, settings.steps, settings, stopping, rng
    )
    scores = detection(network)
    slope, intercept = fit_sigmoid(scores, mix.labels, mix.weights, counts["held_out_pairs"])
    held_out = counts | {"steps": steps} | mix.measure(slope * scores + intercept)
    if settings.refit:
        network, _ = angles.train(inputs.embedded.vectors, relations, steps, settings, None, rng)
    children = np.bincount(relations.links[:, 1])
    busiest = np.argsort(-children, kind="stable")[: min(_CANDIDATES, np.count_nonzero(children))]
    candidates = [relations.terms[term] for term in busiest]
    return Model(Scorer(network), (slope, intercept), held_out, candidates)


def split(relations: Relations, hidden: Mask) -> tuple[Relations, dict[str, int]]:
    """The pairs that hold no hidden term, and the counts on both sides."""
    seen = relations.without(hidden)
    unseen = len(relations.hypernyms) - len(seen.hypernyms)
    if not unseen or not len(seen.hypernyms):
        raise InputError("These pairs have too few distinct terms to hold some out. Add more.")
    if unseen < FEW_HELD_OUT:
        message = f"Only {unseen} pair(s) could be held out, so the quality is a rough guess."
        warnings.warn(message, InputWarning, stacklevel=5)
    return seen, {
        "training_pairs": len(seen.hypernyms) + len(seen.synonyms),
        "held_out_terms": int(hidden.sum()),
        "held_out_pairs": unseen,
    }


def with_vectors(relations: Relations, inputs: Inputs) -> Relations:
    """Leave out the pairs of terms that have no vector, with a warning."""
    used, found = relations.used(), inputs.embedded.found
    usable = relations.without(~found)
    missing = [relations.terms[term] for term in used[~found[used]]]
    lack = f"{len(missing):,} of {len(used):,} terms have no vector ({', '.join(missing[:3])})"
    if len(usable.hypernyms) < FEWEST_PAIRS:
        raise InputError(
            f"Training needs at least {FEWEST_PAIRS} pairs and there are {len(usable.hypernyms)}"
            + (f": {lack}. Try other vectors." if missing else ".")
        )
    if missing:
        warnings.warn(f"{lack}; their pairs are left out of training.", InputWarning, stacklevel=5)
    return usable

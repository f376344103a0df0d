"""The default method's fit: learn to locate terms, and calibrate on terms that were hidden."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from conceptree.isa.scoring.beliefs import CASES, SIGNALS, BeliefScorer, NetworkScorer
from conceptree.isa.scoring.model import Model, Settings
from conceptree.isa.scoring.paper import Inputs, read_phrases
from conceptree.isa.tasks.own_taxonomy import OwnTaxonomyScorer
from conceptree.isa.training import paper_fit, sampling
from conceptree.isa.training.relations import Relations
from conceptree.isa.vectors.base import Mask, Vectors
from conceptree.linalg import unit
from conceptree.metrics.calibration import fit_logistic
from conceptree.taxonomies.reading import as_taxonomy

_FEWEST_STEPS, _MOST_STEPS, _TERMS_A_STEP = 200, 2000, 50
"""A small taxonomy is learned in a few steps, and more would only make its user wait."""
_REFIT_SHARE = 0.25
"""The further steps in which the network learns the terms that were held out."""
_HELD_OUT_TERMS = 3000
"""Enough to fit a few weights; each also takes its synonyms and phrases out of training."""
_BEFORE_CALIBRATION = dict.fromkeys(SIGNALS, 0.0) | {"belief under it": 1.0, "headed by it": 3.0}
"""The weights that a calibration starts from, and keeps if there are too few held-out pairs."""
_OF_VECTORS = ("cosine", "score of the pair")


def fit(
    pairs: Any,
    vectors: Vectors,
    given: Mapping[str, Any],
    rng: np.random.Generator,
    base: Model | None = None,
) -> Model:
    """Train on pairs or a `Taxonomy`, with any `given` settings; or only adapt a `base` model."""
    taxonomy = as_taxonomy(pairs).without_loops().with_singulars()
    steps = int(np.clip(len(taxonomy.terms) // _TERMS_A_STEP, _FEWEST_STEPS, _MOST_STEPS))
    settings = Settings(**{"negatives": "random", "steps": steps, "refit": True, **given})
    inputs = read_phrases(taxonomy.terms, vectors, spell=taxonomy.canonical)
    relations = paper_fit.with_vectors(Relations.of(taxonomy), inputs)
    held_out = sampling.hold_out(relations, rng, _HELD_OUT_TERMS)
    hidden = taxonomy.with_relatives(held_out)
    # In a taxonomy of phrases, one held-out word can be in most of them.
    hidden = hidden if 2 * hidden.sum() < len(hidden) else held_out
    if base is None:
        hidden = hidden | sampling.hold_out_categories(relations, rng)
    seen, counts = paper_fit.split(relations, hidden)
    rest = taxonomy.without(hidden)
    scorer: BeliefScorer
    if base is None:
        from conceptree.isa.training.angles import train
        from conceptree.isa.training.concepts import RATE, ConceptTrainer

        short = min(settings.steps, Settings.steps)
        angles, _ = train(inputs.embedded.vectors, seen, short, settings, None, rng)
        trainer = ConceptTrainer(inputs, taxonomy, settings.device, rng)
        usual = dict.fromkeys(CASES, _BEFORE_CALIBRATION)
        scorer = NetworkScorer(angles, rest, usual, trainer.train(rest, settings.steps))
    else:
        scorer = OwnTaxonomyScorer.over(base, rest)
    mixes = sampling.HardMix(taxonomy, relations, unit(inputs.embedded.vectors))
    # A vector that is only a guess would make every answer less sure.
    known = inputs.embedded.known if inputs.embedded.known[held_out].any() else held_out
    scorer = calibrate(scorer, inputs, mixes, (held_out & known, hidden), rng)
    mix = mixes.draw(held_out, ~hidden, rng, sampling.MIX | {"true": 0.5})
    quality: dict[str, float] = {**counts, "steps": 0 if base else settings.steps}
    quality |= mix.measure(scorer.score(inputs, mix.pairs).detection)
    if base:
        before = mix.measure(base.scorer.score(inputs, mix.pairs).detection)
        quality["average_precision_before"] = before["average_precision"]
    elif settings.refit:
        more = int(np.ceil(_REFIT_SHARE * settings.steps))
        angles, _ = train(inputs.embedded.vectors, relations, short, settings, None, rng)
        network = trainer.train(taxonomy, more, _REFIT_SHARE * RATE)
        scorer = NetworkScorer(angles, taxonomy, scorer.weights, network)
    return Model(replace(scorer, taxonomy=taxonomy), (1.0, 0.0), quality, [])


def calibrate(
    scorer: BeliefScorer,
    inputs: Inputs,
    mixes: sampling.HardMix,
    terms: tuple[Mask, Mask],
    rng: np.random.Generator,
) -> BeliefScorer:
    """Fit each case's weights to a mix. With too few pairs, a case keeps those that it has.

    `terms` marks the hyponyms to test, and all that the scorer has not seen.
    """
    (tested, hidden), listing, weights = terms, scorer.listings(inputs), dict(scorer.weights)
    phrases = np.array([bool(new) and listing(t).is_phrase for t, new in enumerate(hidden)])
    new = hidden & inputs.embedded.known
    sides = [(tested & ~phrases, ~hidden), (tested & phrases, ~hidden)]
    # An adapted model leaves a new hypernym to its base.
    if isinstance(scorer, NetworkScorer):
        sides += [(inputs.embedded.known, new & kind) for kind in (~phrases, phrases)]
    for case, (hyponyms, hypernyms) in zip(CASES, sides, strict=False):
        mix = mixes.draw(hyponyms, hypernyms, rng)
        count = len(np.unique(mix.pairs[mix.labels], axis=0))
        if count >= paper_fit.FEW_HELD_OUT and not mix.labels.all():
            usual = np.array([weights[case].get(signal, 0.0) for signal in SIGNALS])
            # Under a listed hypernym, the pair's vectors add only the quirks of the mix.
            unused = np.isin(SIGNALS, _OF_VECTORS) & (usual == 0) & (case in CASES[:2])
            signals = scorer.signals(inputs, mix.pairs, listing) * ~unused
            fitted = fit_logistic(signals, mix.labels, mix.weights, count, usual)
            weights[case] = dict(zip(SIGNALS, fitted.tolist(), strict=True))
    return replace(scorer, weights=weights)

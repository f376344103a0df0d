"""One pipeline for both methods: embed, hold words out, train, calibrate, and perhaps refit."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from conceptree.errors import InputError, InputWarning
from conceptree.isa import holdout
from conceptree.isa.relations import Relations
from conceptree.isa.scorer import Inputs, Scorer
from conceptree.isa.vectors.base import Floats, Vectors
from conceptree.metrics.calibration import fit_sigmoid

SHORT_SCHEDULE = 400
FEWEST_PAIRS = 5
_FEW_HELD_OUT = 30
_CANDIDATES = 5000

Judge = Callable[[Scorer], float]


@dataclass(frozen=True)
class Settings:
    """The parameters of `IsA` that steer training. The defaults are the paper's."""

    dim: int = 50
    loss: str = "ranked-list"
    negatives: str = "hardest"
    steps: int = SHORT_SCHEDULE
    epochs: int | None = None
    device: str = "cpu"
    refit: bool = False


class Model(NamedTuple):
    """All that training leaves behind."""

    scorer: Scorer
    calibration: tuple[float, float]
    """The slope and intercept that turn a detection score into log-odds."""
    held_out: dict[str, float]
    candidates: list[str]
    """The training terms with the most children: the parents to offer if there is no taxonomy."""


class Trainer:
    """The paper's training. The default method overrides it."""

    scorer: type[Scorer] = Scorer

    def __init__(self, settings: Settings, start: Model | None = None) -> None:
        self.settings, self.start = settings, start

    def train(
        self,
        inputs: Floats,
        relations: Relations,
        steps: int,
        judge: Judge | None,
        rng: np.random.Generator,
    ) -> tuple[Scorer, int]:
        """Return a scorer, and how many of the `steps` were best for `judge`."""
        from conceptree.isa import angles

        settings = self.settings
        stops = judge if settings.epochs is None else None
        network, steps = angles.train(
            inputs,
            relations,
            angles.schedule(relations, steps, settings.epochs),
            dim=settings.dim,
            loss=settings.loss,
            negatives=settings.negatives,
            quality=stops and (lambda network: stops(Scorer(network))),
            device=settings.device,
            rng=rng,
        )
        return Scorer(network), steps


def fit(relations: Relations, vectors: Vectors, trainer: Trainer, seed: int | None) -> Model:
    """Train a model on the pairs whose terms have vectors."""
    from sklearn.metrics import average_precision_score

    rng = np.random.default_rng(seed)
    inputs = trainer.scorer.read(relations.terms, vectors)
    relations = _with_vectors(relations, inputs)
    hidden = holdout.hold_out(relations, rng)
    unseen = relations.hypernyms[hidden[relations.hypernyms].any(axis=1)]
    seen = relations.without(hidden)
    if not len(unseen) or not len(seen.hypernyms):
        raise InputError("These pairs have too few distinct terms to hold some out. Add more.")
    mix = holdout.mix(relations, unseen, rng)

    def judge(scorer: Scorer) -> float:
        scores = scorer.score(inputs, mix.pairs).detection
        return float(average_precision_score(mix.labels, scores, sample_weight=mix.weights))

    x = inputs.embedded.vectors
    scorer, steps = trainer.train(x, seen, trainer.settings.steps, judge, rng)
    scores = scorer.score(inputs, mix.pairs).detection
    slope, intercept = fit_sigmoid(scores, mix.labels, mix.weights, len(unseen))
    if len(unseen) < _FEW_HELD_OUT:
        message = f"Only {len(unseen)} pair(s) could be held out, so the quality is a rough guess."
        warnings.warn(message, InputWarning, stacklevel=3)
        slope, intercept = trainer.start.calibration if trainer.start else (slope, intercept)
    right = (slope * scores + intercept > 0) == mix.labels
    quality = {
        "training_pairs": len(seen.hypernyms) + len(seen.synonyms),
        "held_out_terms": int(hidden.sum()),
        "held_out_pairs": len(unseen),
        "steps": steps,
        "average_precision": judge(scorer),
        "accuracy": float(np.average(right, weights=mix.weights)),
    }
    if trainer.start:
        quality["average_precision_before"] = judge(trainer.start.scorer)
    if trainer.settings.refit:
        scorer, _ = trainer.train(x, relations, steps, None, rng)
    children = np.bincount(relations.links[:, 1])
    busiest = np.argsort(-children, kind="stable")[: min(_CANDIDATES, np.count_nonzero(children))]
    return Model(scorer, (slope, intercept), quality, [relations.terms[i] for i in busiest])


def _with_vectors(relations: Relations, inputs: Inputs) -> Relations:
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
        warnings.warn(f"{lack}; their pairs are left out.", InputWarning, stacklevel=4)
    return usable

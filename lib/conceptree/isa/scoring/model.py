"""A fitted model: a scorer and its calibration, and what they answer about pairs of terms."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from conceptree.errors import InputWarning
from conceptree.isa.scoring.paper import Inputs, Scorer, Scores
from conceptree.isa.vectors.base import Floats, Ints, Vectors
from conceptree.isa.vectors.compact import Compact
from conceptree.taxonomies.graph import Pair


@dataclass(frozen=True)
class Settings:
    """The parameters of `IsA` that steer training. The defaults are the paper's."""

    dim: int = 50
    loss: str = "ranked-list"
    negatives: str = "hardest"
    steps: int = 400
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
    """For a scorer with no taxonomy, the parents to offer: the terms with the most children."""

    def read(self, pairs: Sequence[Pair], vectors: Vectors) -> tuple[Inputs, Ints]:
        """The distinct terms of some pairs, and the pairs as positions among them."""
        index: dict[str, int] = {}
        numbers = [index.setdefault(term, len(index)) for pair in pairs for term in pair]
        return self.scorer.read(list(index), vectors), np.array(numbers, dtype=int).reshape(-1, 2)

    def scores(self, pairs: Sequence[Pair], vectors: Vectors) -> Scores:
        """Score pairs of terms."""
        return self.scorer.score(*self.read(pairs, vectors))

    def log_odds(self, detection: Floats) -> Floats:
        """Calibrate detection scores."""
        slope, intercept = self.calibration
        return slope * detection + intercept


class Fitted(Protocol):
    """A fitted `IsA`, as the queries need it."""

    @property
    def model_(self) -> Model: ...

    @property
    def vectors_(self) -> Vectors: ...

    device: str


def warn_of_unknown(fitted: Fitted, terms: Iterable[str]) -> None:
    """Name a few of the terms that have unknown words, and the way to vectors that know more."""
    distinct = list(dict.fromkeys(terms))
    known = fitted.model_.scorer.read(distinct, fitted.vectors_).embedded.known
    if unknown := [term for term, listed in zip(distinct, known, strict=True) if not listed]:
        named = ", ".join(f'"{term}"' for term in unknown[:3])
        more = f" and {len(unknown) - 3:,} more" if len(unknown) > 3 else ""
        remedy = "A fastText model has vectors for any word."
        if isinstance(fitted.vectors_, Compact):
            remedy = "For the full vectors, add --vectors en_core_web_lg (a 400 MB download)."
        warnings.warn(f"Unknown words in {named}{more}. {remedy}", InputWarning, stacklevel=4)

"""From what a user types to scores: a feature by its id or name, or a direction for any word."""

import re
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptree.errors import InputError, InputWarning
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.selecting import suggest
from conceptree.features.tree import Feature, FeatureTree
from conceptree.io.folding import fold
from conceptree.text.lexicon import NEGATIONS, typed_words
from conceptree.text.spelling import form

#: Below this held-out area under the ROC curve, a word's direction draws a warning.
POOR_FIT = 0.7


@dataclass(frozen=True, eq=False)
class Axis:
    """Scores along one direction: a feature's, or, with no `id`, that of some words."""

    id: str | None
    name: str
    scores: NDArray[Any]

    @property
    def label(self) -> str:
        return f"{self.id} {self.name}" if self.id else self.name


def standardise(scores: NDArray[Any]) -> NDArray[np.float64]:
    """Each column in standard deviations from its mean; a constant column becomes zeros."""
    scores = np.asarray(scores, dtype=np.float64)
    spread = scores.std(axis=0)
    return np.asarray((scores - scores.mean(axis=0)) / np.where(spread > 0, spread, 1))


def find_feature(model: Fitted, asked: str) -> int | None:
    """The place in the tree of the feature with this id, this name, or this first word.

    Where several bear the same word, the one nearest the top is meant.
    """
    features, key = list(model.tree_), fold(str(asked))
    # CAT is not cat, where the model counts both.
    others = set(model.vocabulary_) - {asked} if asked in model.vocabulary_ else ()
    by_depth = sorted(range(len(features)), key=lambda i: features[i].level)
    for borne in (
        [feature.id for feature in features],
        [feature.name for feature in features],
        [f"{feature.id} {feature.name}" for feature in features],
        [feature.name.split(",")[0] for feature in features],
    ):
        for i in by_depth:
            if fold(borne[i]) == key and borne[i] not in others:
                return i
    return None


def require_feature(model: Fitted, asked: str, advice: str = "") -> Feature:
    """The feature that `asked` names, which must be one of the tree."""
    if (place := find_feature(model, asked)) is None:
        if str(asked) in model._retired:
            raise InputError(f"Feature {asked} was dropped, or merged into another.")
        hint = suggest(str(asked), (feature.name for feature in model.tree_))
        raise InputError(f'No feature has the id or the name "{asked}".{hint}{advice}')
    return model.tree_[place]


def find_axis(model: Fitted, asked: str) -> Axis:
    """The feature that `asked` names, or else a direction for its meaning or its words."""
    asked = str(asked).strip()
    if (place := find_feature(model, asked)) is not None:
        feature = model.tree_[place]
        return Axis(feature.id, feature.name, FeatureTree([feature]).scores(model.rows_)[:, 0])

    columns = model.columns(asked)
    known = list(dict.fromkeys(column for column in columns if column is not None))
    is_one_term = len(known) == 1 and None not in columns
    if model._reader.has_encoder and not is_one_term and any(map(str.isalpha, asked)):
        rows, meaning = model.rows_, model.read([asked]).embedding[0]
        if meaning.any():
            return Axis(None, asked, standardise(rows.by_row(np.maximum, rows.vectors @ meaning)))
    if not known:
        if re.fullmatch(r"\d+(\.\d+)*", asked):
            last = model.tree_.roots[-1].id
            raise InputError(f"No feature has the id {asked}. The top ones go up to {last}.")
        choices = [*(feature.name for feature in model.tree_), *model.vocabulary_]
        raise InputError(
            f'"{asked}" is no feature, and no word that the model counts: it is absent from the '
            f"texts, too rare, too common or ignored.{suggest(asked, choices)}"
        )
    name = " ".join(model.vocabulary_[column] for column in known)
    if None in columns:
        if _denies(asked) and not _denies(name):
            raise InputError(
                f'The model does not count "{asked}", and "{name}" would mean the opposite. '
                f'Fit again with --keep "{asked}".'
            )
        message = f'Of "{asked}", the model counts only "{name}".'
        warnings.warn(message, InputWarning, stacklevel=2)
    scores, fit = word_scores(model.embedding_, model.counts_, known)
    if fit < POOR_FIT:
        warnings.warn(
            f'The direction for "{name}" fits badly: texts that use it score above the others '
            f"{fit:.0%} of the time, and chance is 50%. The order may reflect something else.",
            InputWarning,
            stacklevel=2,
        )
    return Axis(None, name, scores)


def _denies(text: str) -> bool:
    return any(form(word) in NEGATIONS for word in typed_words(text))


def word_scores(
    embedding: NDArray[Any], counts: Any, columns: list[int]
) -> tuple[NDArray[np.float64], float]:
    """Standardised scores on the direction that best predicts the use of some words, and its fit.

    Use is the root of a word's share of a text, so that long texts gain nothing, and each word
    weighs the same. The direction is a ridge regression. The fit is the chance that a text with
    the word scores above one without, each scored by a direction that was fitted without it.
    """
    lengths = np.maximum(np.asarray(counts.sum(axis=1)).reshape(-1, 1), 1)
    shares = counts[:, columns].toarray() / lengths
    use = standardise(np.sqrt(shares)).mean(axis=1)

    points, inverse = _ridge(embedding)
    scores = points @ (inverse @ (points.T @ use))
    leverage = np.einsum("ij,ij->i", points @ inverse, points) + 1 / len(points)
    held_out = use - (use - scores) / np.maximum(1 - leverage, 1e-9)
    # For a word that nearly every text has, the question is which texts have more of it.
    users = (shares > np.median(shares, axis=0)).T
    return standardise(scores), float(np.mean([_area(uses, held_out) for uses in users]))


def _area(uses: NDArray[np.bool_], scores: NDArray[np.float64]) -> float:
    """The area under the ROC curve: how often a user scores above another, with ties as half."""
    others = np.sort(scores[~uses])
    below = [np.searchsorted(others, scores[uses], side) for side in ("left", "right")]
    return float(np.mean(below) / len(others)) if uses.any() else 0.5


def word_direction(embedding: NDArray[Any], uses: NDArray[np.bool_]) -> tuple[NDArray[Any], float]:
    """The ridge regression of `uses`, scaled for scores of unit spread, and its correlation."""
    points, inverse = _ridge(embedding)
    direction = inverse @ (points.T @ standardise(uses))
    scores = points @ direction
    fit = np.mean(standardise(scores) * standardise(uses))
    return direction / (scores.std() or 1), float(fit)


def _ridge(embedding: NDArray[Any]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The centred points, and the inverse of their penalised Gram matrix."""
    points = embedding - embedding.mean(axis=0, dtype=np.float64)
    gram = points.T @ points
    inverse = np.linalg.inv(gram + 0.1 * np.trace(gram) / len(gram) * np.eye(len(gram)))
    return points, inverse

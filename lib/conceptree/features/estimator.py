"""The scikit-learn transformer that runs the steps of the features method in order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from conceptree.errors import InputError
from conceptree.features import inputs
from conceptree.features.coding.starting import Start
from conceptree.features.coding.state import Coding
from conceptree.features.coding.tone import fit_tone
from conceptree.features.methods import METHODS
from conceptree.features.model import FeatureModel
from conceptree.features.queries.user_table import take
from conceptree.features.source import text_keys


class FeatureHierarchy(FeatureModel, TransformerMixin, BaseEstimator):
    """Find a tree of named directions in entities that are described by texts.

    ::

        model = FeatureHierarchy(random_state=0).fit(texts, names=names)
        print(model.tree_)
        model.transform(["a new text"])

    Parameters
    ----------
    method
        "refined" is ours, and needs no tuning. "paper" is that of Alshaikh et al. (2020).
    embedder
        The name or folder of a sentence encoder; "weighted-lsa", "lsa" or "mds", which count
        words; or a scikit-learn transformer of what `fit` is given. With None the default method
        chooses an encoder for the texts' language, and the paper's takes "mds".
    n_components
        Dimensions of the three that count words. None is the method's own, or fewer on small data.
    depth
        The most levels that the tree may have. None is 2 for the paper's method, and 3, which is
        also its limit, for the default.
    roots
        The most roots that the default method may give. None is 30.
    preference
        Affinity propagation's preference, as a multiple of the median similarity. A larger one
        gives fewer features. For the paper's method.
    orthogonal
        Make each sub-feature orthogonal to its parent. For the paper's method.
    rescale
        Scale the centred embedding to a root-mean-square row norm of 0.3. The paper's classifiers
        have a fixed penalty, so without this their results depend on the embedding's units.
    ignore
        Words to leave out, beside the stop words.
    keep
        Words or phrases that are counted even if they are stop words or rare.
    n_jobs
        Workers for the paper's blocks of words and its domains, through joblib.
    device
        Where a sentence encoder and the paper's word classifiers run: "cpu" or "cuda". With
        "auto" an encoder uses a GPU if ONNX Runtime has one.
    random_state
        The seed of every random choice.

    Attributes
    ----------
    tree_
        The `FeatureTree`.
    names_, table_, metadata_
        The entities' names, their other columns, and a dictionary of your own, which is saved.
    answered_
        For each entity, whether its text is an answer, and not empty or "n/a".
    embedding_
        A centred row for each entity.
    vocabulary_, counts_
        The known terms, and how often each entity has each.
    """

    def __init__(
        self,
        method: str = "refined",
        *,
        embedder: Any = None,
        n_components: int | None = None,
        depth: int | None = None,
        roots: int | None = None,
        preference: float = 1.0,
        orthogonal: bool = False,
        rescale: bool = True,
        ignore: Sequence[str] = (),
        keep: Sequence[str] = (),
        n_jobs: int | None = None,
        device: str = "auto",
        random_state: int | None = 0,
    ) -> None:
        self.method = method
        self.embedder = embedder
        self.n_components = n_components
        self.depth = depth
        self.roots = roots
        self.preference = preference
        self.orthogonal = orthogonal
        self.rescale = rescale
        self.ignore = ignore
        self.keep = keep
        self.n_jobs = n_jobs
        self.device = device
        self.random_state = random_state

    def fit(
        self,
        X: Any,
        y: Any = None,
        *,
        names: Iterable[Any] | None = None,
        embeddings: Any = None,
        vocabulary: Iterable[str] | None = None,
        table: pd.DataFrame | None = None,
        frame: Any = None,
        codes: Any = None,
    ) -> Self:
        """Find the tree.

        `X` holds a text for each entity or, with a `vocabulary`, a row of word counts. `y` is
        ignored. `embeddings` take the embedder's place. `table` holds columns to keep with the
        entities, as text, and to save with the model. Given what `read_entities` returns, the
        model remembers where its file is, and reads the other columns there when it needs them.

        With a `frame` the tree is that of your own codes, beside the themes that they lack. It is a
        file, a data frame, a list of names, or a mapping of names to descriptions. `codes` is the
        column, or its cells, in which people have coded some rows: names joined by "; ", "none",
        or nothing for a row that is not coded. The other rows are coded likewise. "A..B" names a
        range of columns of 0 and 1, one for each code.
        """
        self._check_parameters()
        # A fit that fails must not leave an old tree beside new rows.
        self.__dict__.pop("tree_", None)
        given, vocabulary = take(self, X, names, vocabulary, table)
        n, self._retired, self._history, self._earlier = len(self._held.names), [], (), None
        inputs.check_enough(n)
        start = None if frame is None and codes is None else Start.read(X, n, frame, codes)
        if start and vocabulary is not None:
            raise InputError("A frame and codes go with texts, not with word counts.")
        if embeddings is not None:
            embeddings = inputs.as_embeddings(embeddings, n)
        self._reader, rows, tree = METHODS[self.method](self, given, vocabulary, embeddings)
        self.rows_ = rows if vocabulary is not None else replace(rows, keys=text_keys(given))
        kept = "They keep their place, but nothing is learned from them."
        inputs.warn_of_empty_rows(self._reader.unknown(rows), n, kept)
        tree.coding = Coding(tone=fit_tone(self))
        self.tree_ = start.tree(self, tree) if start else tree.recounted(self.rows_)
        return self

    def fit_transform(self, X: Any, y: Any = None, **fit_params: Any) -> np.ndarray:
        """Find the tree, and return the scores of the entities that it was found in."""
        return self.fit(X, y, **fit_params).scores_

    def transform(self, X: Any, *, embeddings: Any = None) -> np.ndarray:
        """Score entities on every feature: a row for each entity, a column for each feature."""
        # Only a method of this class is wrapped by scikit-learn's `set_output`.
        return super().transform(X, embeddings=embeddings)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Return the features' ids, which label the columns of scores."""
        check_is_fitted(self, "tree_")
        return np.array([feature.id for feature in self.tree_], dtype=object)

    @classmethod
    def _unfitted(cls, parameters: dict[str, Any]) -> Self:
        return cls(**parameters)

    def _saved_parameters(self) -> dict[str, Any]:
        return self.get_params(deep=False) | {n: self._listed(n) for n in ("ignore", "keep")}

    def _check_fitted(self) -> None:
        check_is_fitted(self, "tree_")

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "tree_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.sparse = True
        return tags

    def _listed(self, parameter: str) -> list[str]:
        value = getattr(self, parameter)
        return [value] if isinstance(value, str) else list(value or ())

    def _check_parameters(self) -> None:
        if self.method not in METHODS:
            raise InputError(f'No method "{self.method}". Choose from: {", ".join(METHODS)}.')
        for name, least in (("depth", 1), ("roots", 1), ("n_components", 1), ("random_state", 0)):
            value = getattr(self, name)
            if value is not None and not (
                isinstance(value, Integral) and least <= int(value) < 2**32
            ):
                raise InputError(f"{name} must be a whole number of {least} or more, not {value}.")
        if not (isinstance(self.preference, Real) and 0 < float(self.preference) < np.inf):
            raise InputError(f"preference must be a positive number, not {self.preference}.")
        if self.roots is not None and self.method == "paper":
            raise InputError("roots is for the default method. The paper's takes a preference.")
        if self.n_jobs == 0:
            raise InputError("The number of jobs cannot be 0. Give 1 or more, or -1 for all cores.")

"""The is-a estimator."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from scipy.special import expit

from conceptree.errors import InputError, require
from conceptree.io.archive import read_archive, write_archive
from conceptree.isa import score_table, storage
from conceptree.isa.scoring.beliefs import BeliefScorer
from conceptree.isa.scoring.model import Model, Settings
from conceptree.isa.scoring.paper import Scores
from conceptree.isa.vectors.base import Floats, Mask, Vectors
from conceptree.isa.vectors.compact import Compact
from conceptree.isa.vectors.opening import VectorSource, open_vectors
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.pairs import as_pairs, as_terms

if TYPE_CHECKING:
    import pandas as pd

PRETRAINED = Path(__file__).parent / "pretrained" / "english.ctree"
_CHOICES = {
    "method": ("refined", "paper"),
    "loss": ("ranked-list", "triplet", "n-pair"),
    "negatives": (None, "hardest", "masked", "random"),
}


@dataclass(kw_only=True, eq=False)
class IsA:
    """Decide whether one term is a kind of another, also for terms that no thesaurus lists.

    >>> IsA.pretrained().predict([("swan", "bird"), ("bird", "swan")]).tolist()
    [True, False]

    It follows scikit-learn's conventions for a classifier whose samples are pairs.

    Args:
        method: `"refined"`, or `"paper"` for Sato et al.'s method as published.
        vectors: Input vectors, in any form that `open_vectors` takes. None means the packaged
            ones. On a fitted model, set it to say where the same vectors are now.
        dim: The size of the hierarchy embedding.
        loss: The loss on angles: `"ranked-list"`, `"triplet"` or `"n-pair"`.
        negatives: The negative in that loss: the `"hardest"` in the batch, as in the paper; the
            hardest once true pairs are `"masked"`; or a `"random"` one, as in the default method.
        steps: The most batches to train on, at a decaying rate. None lets the method choose.
        epochs: Train the paper's network for this many passes at a constant rate instead.
        adapt: Put your taxonomy in front of the packaged model, and train no network. None means
            yes for the default method on the packaged vectors.
        refit: After measuring on held-out terms, train again with them. None means yes for the
            default method.
        device: Where torch trains and a sentence encoder runs, such as `"cpu"` or `"cuda"`.
        random_state: The seed.

    Attributes:
        held_out_: Counts, and the quality on pairs whose terms were held out of training.
    """

    method: str = "refined"
    vectors: VectorSource | None = None
    dim: int = Settings.dim
    loss: str = Settings.loss
    negatives: str | None = None
    steps: int | None = None
    epochs: int | None = None
    adapt: bool | None = None
    refit: bool | None = None
    device: str = "cpu"
    random_state: int | None = 0

    @classmethod
    def pretrained(cls, *, vectors: VectorSource | None = None) -> Self:
        """The packaged English model, which holds WordNet's nouns and verbs.

        It holds compressed vectors for common words. For many more words, pass the folder of
        spaCy's `en_core_web_lg` as `vectors`. Calling `fit` adapts it to your pairs.
        """
        model = cls.from_archive(*read_archive(PRETRAINED, kind="isa")[1:])
        model.set_params(adapt=True, steps=None)
        return model if vectors is None else model.set_params(vectors=vectors)

    def fit(self, pairs: Any, y: Any = None) -> Self:
        """Learn from (hyponym, hypernym) pairs and all that follows from them.

        With labels `y`, only the true pairs are used: the false ones are made here.
        """
        self._check_parameters()
        if y is not None:
            if len(pairs := as_pairs(pairs)) != len(y):
                raise InputError(f"There are {len(pairs)} pairs and {len(y)} labels.")
            pairs = [pair for pair, label in zip(pairs, y, strict=True) if label == 1]
        vectors = self._open_vectors()
        self._model = self._train(pairs, vectors)
        self._opened: tuple[Any, Vectors] | None = (self.vectors, vectors)
        self._trained_on = vectors.name or "the vectors inside it"
        self._fingerprints = [vectors.fingerprint]
        if isinstance(vectors, Compact):
            self._fingerprints.append(vectors.source)
        return self

    def scores(self, pairs: Any) -> Scores:
        """Detection, direction and grade before calibration; NaN where nothing is known.

        For the paper's method these are its equations 7, 4 and 8.
        """
        return self.model_.scores(as_pairs(pairs), self.vectors_)

    def decision_function(self, pairs: Any) -> Floats:
        """The log-odds that each pair is true; 0 where nothing is known."""
        return np.nan_to_num(self.log_odds(self.scores(pairs).detection))

    def predict_proba(self, pairs: Any) -> Floats:
        """The probabilities of false and of true, for the mix of pairs in the manual."""
        true = expit(self.decision_function(pairs))
        return np.column_stack([1 - true, true])

    def predict(self, pairs: Any) -> Mask:
        """Whether each pair is more likely true than not."""
        return self.decision_function(pairs) > 0

    def score(self, pairs: Any, y: Any) -> float:
        """The accuracy of `predict`."""
        return float(np.mean(self.predict(pairs) == np.asarray(y)))

    def score_pairs(self, pairs: Any, *, taxonomy: Any = None) -> "pd.DataFrame":
        """A table of `hyponym`, `hypernym`, `probability`, `grade`, `known`, `basis` and `why`.

        `basis` is `listed` or `inferred`, and `why` is the path behind the answer. `known` is
        false if an inferred answer has a word with no vector of its own. The numbers then rest on
        subwords or on the other words of a phrase, or are NaN. With `taxonomy`, (child, parent)
        pairs of your own, the answers come from that.
        """
        import pandas as pd

        return pd.DataFrame(score_table.rows(self, pairs, taxonomy), columns=score_table.COLUMNS)

    def embed(self, terms: Iterable[str]) -> Floats:
        """Hierarchy embeddings: related terms point the same way, and general ones are short."""
        terms = as_terms([terms] if isinstance(terms, str) else terms)
        scorer = self.model_.scorer
        embedded = scorer.read(terms, self.vectors_).embedded
        return np.where(embedded.found[:, None], scorer.angles(embedded.vectors), np.nan)

    def parents(
        self,
        terms: str | Iterable[str],
        *,
        taxonomy: Any = None,
        top: int = 5,
        vectors: VectorSource | None = None,
    ) -> "pd.DataFrame":
        """Rank parents for new terms; see `find_parents`."""
        from conceptree.isa.tasks.placing import parents

        return parents(self, terms, taxonomy=taxonomy, top=top, vectors=vectors)

    def check(
        self, taxonomy: Any, *, vectors: VectorSource | None = None, accept: Any = None
    ) -> "pd.DataFrame":
        """Rank a taxonomy's links, worst first; see `check_taxonomy`."""
        from conceptree.isa.tasks.checking import check

        return check(self, taxonomy, vectors=vectors, accept=accept)

    def evaluate(self, taxonomy: Any, **options: Any) -> "pd.DataFrame":
        """Measure `parents` on held-out leaves; see `evaluate_parents`."""
        from conceptree.isa.tasks.evaluating import evaluate

        return evaluate(self, taxonomy, **options)

    def classify(self, taxonomy: Any, items: Any, **options: Any) -> "pd.DataFrame":
        """File items under a taxonomy's concepts; see `classify_items`."""
        from conceptree.isa.tasks.classifying import classify

        return classify(self, taxonomy, items, **options)

    def map(self, source: Any, target: Any, **options: Any) -> "pd.DataFrame":
        """Match one taxonomy's concepts to another's; see `map_taxonomies`."""
        from conceptree.isa.tasks.mapping import map_taxonomies

        return map_taxonomies(self, source, target, **options)

    def build(self, terms: Iterable[str]) -> "pd.DataFrame":
        """Arrange terms into a first taxonomy; see `build_taxonomy`."""
        from conceptree.isa.tasks.building import build

        return build(self, terms)

    def save(self, path: str | PathLike[str]) -> None:
        """Write one file for `conceptree.load`. Vectors from a file are referred to, not copied."""
        meta, arrays = storage.pack_model(self.model_)
        meta["vectors"], stored = storage.pack_vectors(self.vectors_)
        meta["fingerprints"] = self._fingerprints
        meta["parameters"] = {
            name: value.item() if isinstance(value, np.generic) else value
            for name, value in self.get_params().items()
            if name != "vectors"
        }
        write_archive(path, "isa", meta, arrays | stored)

    @classmethod
    def from_archive(cls, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Self:
        """Rebuild a model from the contents of its file. Its vectors are opened on first use."""
        # The device that trained it may not exist here.
        vectors = storage.unpack_vectors(meta["vectors"], arrays)
        model = cls(vectors=vectors, **meta["parameters"] | {"device": "cpu"})
        model._model = storage.unpack_model(meta, arrays)
        model._opened = None
        model._fingerprints = meta["fingerprints"]
        inside = "spaCy's en_core_web_lg" if isinstance(vectors, Compact) else "the vectors in it"
        model._trained_on = vectors if isinstance(vectors, str) else inside
        return model

    @property
    def model_(self) -> Model:
        """The networks and their calibration."""
        if not self.__sklearn_is_fitted__():
            from sklearn.exceptions import NotFittedError

            raise NotFittedError("This IsA is not fitted. Call fit, or use IsA.pretrained().")
        return self._model

    @model_.setter
    def model_(self, model: Model) -> None:
        self._model = model

    @property
    def vectors_(self) -> Vectors:
        """The input vectors, opened, and checked to be those of training."""
        self.model_  # noqa: B018
        if self._opened is None or self._opened[0] is not self.vectors:
            if not self.accepts(vectors := self._open_vectors()):
                raise InputError(
                    f"The model was trained on {self._trained_on}, and "
                    f"{vectors.name or 'these'} are other vectors. Use those, or train a new model."
                )
            self._opened = (self.vectors, vectors)
        return self._opened[1]

    @property
    def taxonomy_(self) -> Taxonomy:
        """The taxonomy that the default method looks terms up in."""
        if not isinstance(scorer := self.model_.scorer, BeliefScorer):
            raise AttributeError("This model holds no taxonomy.")
        return scorer.taxonomy

    @property
    def held_out_(self) -> dict[str, float]:
        return self.model_.held_out

    @property
    def classes_(self) -> Mask:
        return np.array([False, True])

    def accepts(self, vectors: Vectors) -> bool:
        """Whether these are the vectors that the model was trained on."""
        return vectors.match(self._fingerprints)

    def log_odds(self, detection: Floats) -> Floats:
        """Calibrate detection scores."""
        return self.model_.log_odds(detection)

    # scikit-learn's base classes would supply the next four, but take a second to import.
    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters, by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **parameters: Any) -> Self:
        """Change parameters, and return the model."""
        if unknown := sorted(set(parameters) - set(self.get_params())):
            raise InputError(f"IsA has no parameter {unknown[0]}.")
        vars(self).update(parameters)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return "_model" in vars(self)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=False),
            classifier_tags=ClassifierTags(multi_class=False),
            input_tags=InputTags(string=True),
        )

    def _open_vectors(self) -> Vectors:
        if self.vectors is None:
            return IsA.pretrained().vectors_
        return open_vectors(self.vectors, device=self.device)

    def _check_parameters(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                listed = ", ".join(filter(None, choices))
                raise InputError(f"{name}={value!r}: choose one of {listed}.")
        for name, least in {"dim": 2, "steps": 1, "epochs": 1, "random_state": 0}.items():
            value = getattr(self, name)
            if value is None and name != "dim":
                continue
            if not isinstance(value, int | np.integer) or value < least:
                raise InputError(f"{name}={value!r}: it must be a whole number, {least} or more.")
        if self.adapt and self.method == "paper":
            raise InputError("Only the default method can adapt the packaged model.")

    def _train(self, pairs: Any, vectors: Vectors) -> Model:
        from conceptree.isa.training import default_fit, paper_fit

        given = {field.name: getattr(self, field.name) for field in fields(Settings)}
        given = {name: value for name, value in given.items() if value is not None}
        rng = np.random.default_rng(self.random_state)
        if self.method == "paper":
            require("torch", "train")
            return paper_fit.fit(pairs, vectors, Settings(**given), rng)
        if not (self.vectors is None if self.adapt is None else self.adapt):
            require("torch", "train")
            return default_fit.fit(pairs, vectors, given, rng)
        packaged = IsA.pretrained()
        if not packaged.accepts(vectors):
            raise InputError(
                "The packaged model can be adapted only on its own or spaCy's vectors."
            )
        return default_fit.fit(pairs, vectors, given, rng, base=packaged.model_)

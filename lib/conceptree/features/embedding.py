"""Embed entities in the centred and scaled space in which the directions live."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

from conceptree.errors import InputError
from conceptree.features.embedders import EMBEDDERS
from conceptree.features.inputs import as_embeddings
from conceptree.io.folders import cache_folder
from conceptree.text.clean import clean
from conceptree.text.encoder import Encoder

if TYPE_CHECKING:
    from conceptree.features.counting import Counted

ROW_NORM = 0.3
"""About the root-mean-square row norm of angular MDS, for which the paper's penalty was chosen."""


@dataclass
class Embedding:
    """An embedder, and the shift and scale that follow it.

    `kind` is a key of `EMBEDDERS`; "encoder", whose `embedder` is a name; "transformer"; or
    "given", for the user's own embeddings. `weight` is its part in a reader that joins several.
    """

    kind: str
    embedder: Any = None
    fingerprint: str | None = None
    centre: np.ndarray = field(default_factory=lambda: np.zeros(0))
    scale: float = 1.0
    weight: float = 1.0
    encoder: Encoder | None = None

    @classmethod
    def learn(
        cls,
        embedder: Any,
        given: Any,
        counted: "Counted",
        embeddings: np.ndarray | None,
        *,
        dimensions: int,
        rescale: bool,
        device: str,
        random_state: int | None,
    ) -> tuple["Embedding", np.ndarray, np.ndarray]:
        """Return the fitted map, the vectors of all entities, and those of the rows to learn."""
        learned = None
        if embeddings is not None:
            if embedder is not None:
                raise InputError("Give either an embedder or embeddings, not both.")
            self = cls("given")
        elif isinstance(embedder, str) and embedder.lower() in EMBEDDERS:
            fitted = EMBEDDERS[embedder.lower()](dimensions, random_state=random_state)
            self = cls(embedder.lower(), fitted)
            learned = fitted.fit_transform(counted.learned, counted.lexicon.terms)
            same = counted.learned.shape == counted.counts.shape
            same = same and not (counted.learned != counted.counts).nnz
            embeddings = learned if same else fitted.transform(counted.counts)
        elif isinstance(embedder, str):
            self = cls("encoder", embedder)
            embeddings = self._encode(given, device)
        elif hasattr(embedder, "fit_transform"):
            from sklearn.base import clone

            self = cls("transformer", clone(embedder))
            embeddings = self.embedder.fit_transform(given)
            embeddings = as_embeddings(embeddings, counted.counts.shape[0])
        else:
            raise InputError(
                f"embedder must be {', '.join(EMBEDDERS)}, an encoder's name or a transformer."
            )
        learned = embeddings[counted.rows] if learned is None else learned
        if not np.ptp(learned, axis=0).any():
            raise InputError("All entities have the same embedding, so nothing tells them apart.")
        self.centre = learned.mean(axis=0, dtype=np.float64)
        if rescale:
            spread = np.sqrt(learned.var(axis=0, dtype=np.float64).sum())
            self.scale = float(ROW_NORM / spread)
        return self, self._standardise(embeddings), self._standardise(learned)

    @property
    def reads_counts(self) -> bool:
        """Whether an entity is placed by its known words alone."""
        return self.kind in EMBEDDERS

    def transform(
        self, given: Any, counts: sparse.csr_array, embeddings: Any, *, device: str
    ) -> np.ndarray:
        """Return the embedding of new entities."""
        if not counts.shape[0]:
            return np.zeros((0, len(self.centre)), dtype=np.float32)
        if embeddings is None:
            if self.kind == "given":
                raise InputError(
                    "This model was fitted on your own embeddings, so new texts need theirs too."
                )
            if self.kind == "encoder":
                embeddings = self._encode(given, device)
            else:
                embeddings = self.embedder.transform(counts if self.reads_counts else given)
        elif self.reads_counts:
            raise InputError(
                f'This model embeds texts itself, by "{self.kind}". Give no embeddings.'
            )
        return self._standardise(as_embeddings(embeddings, counts.shape[0], len(self.centre)))

    def with_encoder(self, device: str, *, cached: bool) -> "Embedding":
        """Return a copy that loads its sentence encoder, if any, once for all calls."""
        is_encoder = self.kind == "encoder"
        return (
            replace(self, encoder=self._new_encoder(device, cached=cached)) if is_encoder else self
        )

    def _new_encoder(self, device: str, *, cached: bool) -> Encoder:
        cache = cache_folder() / "encoders" if cached else None
        return Encoder(self.embedder, device=device, cache=cache)

    def _encode(self, texts: Any, device: str) -> np.ndarray:
        if sparse.issparse(texts):
            raise InputError("A sentence encoder needs texts, not word counts.")
        encoder = self.encoder or self._new_encoder(device, cached=True)
        if self.fingerprint is None:
            self.embedder, self.fingerprint = encoder.name, encoder.fingerprint
        elif not encoder.match([self.fingerprint]):
            raise InputError(
                f'The encoder "{self.embedder}" has other weights, pooling or prompts than the '
                "model was fitted with."
            )
        return encoder.encode([clean(text) for text in texts])

    def _standardise(self, embeddings: np.ndarray) -> np.ndarray:
        standard = np.empty(embeddings.shape, dtype=np.float32)
        for start in range(0, len(standard), 50_000):
            rows = slice(start, start + 50_000)
            # A fixed grid absorbs the last bits, which a change of units or of origin alters.
            standard[rows] = (
                np.rint((embeddings[rows] - self.centre) * (self.scale * 2**24)) / 2**24
            )
        return standard

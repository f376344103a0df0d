"""Run by sentence-transformers the encoders that `onnx_encoder` cannot.

Model files of formats 1 and 2 were fitted this way, so it also gives them their vectors.
"""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

import numpy as np

from conceptree.errors import require

_SETTINGS = ("pooling_mode", "include_prompt", "do_lower_case", "activation_function")


class TorchEncoder:
    """Code that comes with a model is never run, and a transformer must be in safetensors."""

    def __init__(self, name: str, device: str) -> None:
        library = require("sentence_transformers", "encoders")
        require("transformers", "encoders").utils.logging.disable_progress_bar()
        self._model = library.SentenceTransformer(
            name,
            device=None if device == "auto" else device,
            model_kwargs={"use_safetensors": True},
        )
        self._uses_prompt = True

    @property
    def fingerprint(self) -> str:
        """A digest of the weights, then one of the layers, pooling, prompt and lengths."""
        model = self._model
        layers = [[type(m).__name__, *(getattr(m, key, None) for key in _SETTINGS)] for m in model]
        prompt = self._prompt or model.prompts.get(model.default_prompt_name, "")
        settings = repr([layers, prompt, model.max_seq_length, model.truncate_dim])
        return f"{self._weights}-{hashlib.sha256(settings.encode()).hexdigest()[:8]}"

    def match(self, fingerprints: Collection[str]) -> bool:
        """Whether this is one of those encoders, and if so encode as it did.

        A model file of format 1 knows the weights alone, and its texts had no document prompt.
        """
        if self._weights in fingerprints:
            self._uses_prompt = False
        return self._weights in fingerprints or self.fingerprint in fingerprints

    @property
    def _prompt(self) -> str | None:
        prompts = map(self._model.prompts.get, ("document", "passage", "corpus"))
        return next(filter(None, prompts), None) if self._uses_prompt else None

    @cached_property
    def _weights(self) -> str:
        hasher = hashlib.sha256()
        for weights in self._model.parameters():
            hasher.update(weights.detach().flatten()[:4096].float().cpu().numpy().tobytes())
        return hasher.hexdigest()[:16]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Return a vector for each text. A long one is the mean of its parts, by length."""
        owners, parts, weights = zip(*self._parts(texts), strict=True)
        vectors = self._model.encode(
            list(parts), prompt=self._prompt, normalize_embeddings=True, show_progress_bar=False
        )
        sums = np.zeros((len(texts), vectors.shape[1]), dtype=np.float32)
        np.add.at(sums, list(owners), vectors * np.array(weights, dtype=np.float32)[:, None])
        return sums

    def _parts(self, texts: Sequence[str]) -> Iterator[tuple[int, str, int]]:
        """Each part that fits the model: the number of its text, itself, and its length."""
        tokenizer = getattr(self._model, "tokenizer", None)
        if not callable(tokenizer):  # A static model, which takes any length.
            yield from ((owner, text, 1) for owner, text in enumerate(texts))
            return
        prompt, *spans = tokenizer(
            [self._prompt or "", *texts],
            add_special_tokens=False,
            return_offsets_mapping=True,
            verbose=False,
        )["offset_mapping"]
        # Room for the special tokens, and for a word that a cut splits differently.
        room = max(self._model.max_seq_length - len(prompt) - 8, 1)
        for owner, (text, offsets) in enumerate(zip(texts, spans, strict=True)):
            for first in range(0, max(len(offsets), 1), room):
                piece = offsets[first : first + room] or [(0, 0)]
                yield owner, text[piece[0][0] : piece[-1][1]], len(piece)

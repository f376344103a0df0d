"""Sentence-transformers models, with whole texts encoded and the vectors kept in a cache."""

import hashlib
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from conceptree.errors import InputError, require
from conceptree.progress import track

_BATCH = 128
_SETTINGS = ("pooling_mode", "include_prompt", "do_lower_case", "activation_function")


class Encoder:
    """A sentence encoder, by its name on huggingface.co or its folder. It loads on first use.

    `cache` is a folder for the vectors, or None to keep none. Code that comes with a model is
    never run. A transformer's weights must be safetensors; torch reads those of other layers as
    tensors only.
    """

    def __init__(self, name: str, *, device: str = "cpu", cache: Path | None = None) -> None:
        if not name.strip():
            raise InputError("The encoder's name is empty. Give a model's name or its folder.")
        folder = Path(name).expanduser()
        self.name = str(folder.resolve()) if folder.is_dir() else name
        self.device, self.cache, self._uses_prompt = device, cache, True

    @cached_property
    def _model(self) -> Any:
        library = require("sentence_transformers", "encoders")
        require("transformers", "encoders").utils.logging.disable_progress_bar()
        try:
            return library.SentenceTransformer(
                self.name, device=self.device, model_kwargs={"use_safetensors": True}
            )
        except Exception as error:  # The hub, torch and the parsers have no common error.
            reason = str(error).strip().partition("\n")[0]
            raise InputError(f'Cannot load the encoder "{self.name}": {reason}') from None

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
        """Return a unit vector for each text. A long one is the mean of its parts, by length."""
        keys = [hashlib.sha256(text.encode("utf-8", "replace")).digest() for text in texts]
        with closing(self._store()) as store:
            known = {}
            for key in keys:
                if row := store.execute("SELECT value FROM vectors WHERE key=?", [key]).fetchone():
                    known[key] = row[0]
            distinct = dict(zip(keys, texts, strict=True)).items()
            todo = sorted((i for i in distinct if i[0] not in known), key=lambda item: len(item[1]))
            for start in track(range(0, len(todo), _BATCH), "Encoding texts"):
                batch = dict(todo[start : start + _BATCH])
                vectors = self._encode_whole(list(batch.values()))
                fresh = {key: v.tobytes() for key, v in zip(batch, vectors, strict=True)}
                with store:
                    store.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", fresh.items())
                known |= fresh
        return np.array([np.frombuffer(known[key], dtype=np.float32) for key in keys])

    def _store(self) -> sqlite3.Connection:
        path: str | Path = ":memory:"
        if self.cache is not None:
            with suppress(OSError):  # A cache that cannot be written only costs time.
                self.cache.mkdir(parents=True, exist_ok=True)
                (file := self.cache / f"{self.fingerprint}.sqlite").touch()
                path = file
        store = sqlite3.connect(path, timeout=60)
        store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, value BLOB)")
        return store

    def _encode_whole(self, texts: list[str]) -> np.ndarray:
        owners, parts, weights = zip(*self._parts(texts), strict=True)
        vectors = self._model.encode(
            list(parts), prompt=self._prompt, normalize_embeddings=True, show_progress_bar=False
        )
        sums = np.zeros((len(texts), vectors.shape[1]), dtype=np.float32)
        np.add.at(sums, list(owners), vectors * np.array(weights, dtype=np.float32)[:, None])
        return sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-30)

    def _parts(self, texts: list[str]) -> Iterator[tuple[int, str, int]]:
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

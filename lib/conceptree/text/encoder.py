"""Sentence-transformers models, with whole texts encoded and the vectors kept in a cache."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from conceptree.errors import InputError, require
from conceptree.progress import track

_BATCH = 128


class Encoder:
    """A sentence encoder, by its name on huggingface.co or its folder. It loads on first use.

    `cache` is a folder for the vectors, or None to keep none. Code that comes with a model is
    never run, and its weights must be safetensors.
    """

    def __init__(self, name: str, *, device: str = "cpu", cache: Path | None = None) -> None:
        self.name, self.device, self.cache = name, device, cache

    @cached_property
    def _model(self) -> Any:
        library = require("sentence_transformers", "encoders")
        require("transformers", "encoders").utils.logging.disable_progress_bar()
        try:
            return library.SentenceTransformer(
                self.name, device=self.device, model_kwargs={"use_safetensors": True}
            )
        except (OSError, ValueError, RuntimeError, AssertionError) as error:
            reason = str(error).strip().partition("\n")[0]
            raise InputError(f'Cannot load the encoder "{self.name}": {reason}') from None

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the weights."""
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
        if self.cache is not None:
            self.cache.mkdir(parents=True, exist_ok=True)
        path = ":memory:" if self.cache is None else self.cache / f"{self.fingerprint}.sqlite"
        store = sqlite3.connect(path, timeout=60)
        store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, value BLOB)")
        return store

    def _encode_whole(self, texts: list[str]) -> np.ndarray:
        # Room for the special tokens, and for a word that a cut splits differently.
        room = self._model.max_seq_length - 8
        spans = self._model.tokenizer(
            texts, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )["offset_mapping"]
        parts, owners, weights = [], [], []
        for owner, (text, offsets) in enumerate(zip(texts, spans, strict=True)):
            for first in range(0, max(len(offsets), 1), room):
                piece = offsets[first : first + room] or [(0, 0)]
                parts.append(text[piece[0][0] : piece[-1][1]])
                owners.append(owner)
                weights.append(len(piece))
        vectors = self._model.encode(parts, normalize_embeddings=True, show_progress_bar=False)
        sums = np.zeros((len(texts), vectors.shape[1]), dtype=np.float32)
        np.add.at(sums, owners, vectors * np.array(weights, dtype=np.float32)[:, None])
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

"""Sentence encoders: which one to use, where it comes from, and a cache of its vectors."""

import hashlib
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from conceptree.errors import ConceptreeError, InputError
from conceptree.progress import report
from conceptree.text.languages import are_english
from conceptree.text.onnx_encoder import EXPORTED, FILES, OnnxEncoder
from conceptree.text.torch_encoder import TorchEncoder

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISIONS = {
    ENGLISH: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
_STEP = 1024
"""So many texts are encoded between two writes to the cache, and two reports of progress."""


class EncoderUnavailableError(InputError):
    """An encoder is not on this computer, and could not be downloaded."""


def default_encoder(
    texts: Sequence[str], *, device: str = "auto", cache: Path | None = None
) -> "Encoder":
    """Return the English or the multilingual encoder, downloading it if it is not here yet."""
    encoder = Encoder(ENGLISH if are_english(texts) else MULTILINGUAL, device=device, cache=cache)
    encoder.fingerprint  # noqa: B018 (This finds the files, or raises.)
    return encoder


class Encoder:
    """A sentence encoder, by its name on the Hugging Face hub or its folder. It loads on first use.

    `cache` is a folder for the vectors, or None to keep none.
    """

    def __init__(self, name: str, *, device: str = "auto", cache: Path | None = None) -> None:
        if not name.strip():
            raise InputError("The encoder's name is empty. Give a model's name or its folder.")
        folder = Path(name).expanduser()
        self.name = str(folder.resolve()) if folder.is_dir() else name
        self.device, self.cache = device, cache

    def __getstate__(self) -> dict[str, Any]:
        """A worker is sent the name, and loads the model itself."""
        return {key: value for key, value in vars(self).items() if key != "_model"}

    @cached_property
    def _model(self) -> OnnxEncoder | TorchEncoder:
        with self._loading():
            folder = Path(self.name) if Path(self.name).is_dir() else _download(self.name)
            model = OnnxEncoder(folder, self.device)
            return model if model.can_run else TorchEncoder(self.name, self.device)

    @contextmanager
    def _loading(self) -> Iterator[None]:
        try:
            yield
        except (ConceptreeError, MemoryError):
            raise
        except Exception as error:  # The hub, the runtimes and the parsers have no common error.
            reason = str(error).strip().partition("\n")[0]
            raise EncoderUnavailableError(
                f'Cannot load the encoder "{self.name}": {reason}'
            ) from None

    @property
    def fingerprint(self) -> str:
        """A digest of all that decides the vectors."""
        return self._model.fingerprint

    def match(self, fingerprints: Collection[str]) -> bool:
        """Whether this is one of those encoders, and if so encode as it did."""
        if any(known.startswith("onnx-") for known in fingerprints):
            return self.fingerprint in fingerprints
        if not isinstance(model := vars(self).get("_model"), TorchEncoder):
            with self._loading():
                self._model = model = TorchEncoder(self.name, self.device)
        return model.match(fingerprints)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Return a unit vector for each text. One that was seen before is not encoded again."""
        keys = [hashlib.sha256(text.encode("utf-8", "replace")).digest() for text in texts]
        distinct = dict(zip(keys, texts, strict=True))
        with closing(_Cache(self.cache and self.cache / f"{self.fingerprint}.sqlite")) as cache:
            known = cache.read(distinct)
            todo = [key for key in distinct if key not in known]
            # Texts of like length are encoded together. The time goes by their characters.
            todo.sort(key=lambda key: len(distinct[key]))
            steps = [todo[start : start + _STEP] for start in range(0, len(todo), _STEP)]
            done, total = 0, sum(len(distinct[key]) for key in todo)
            for step in sorted(steps):
                report("Encoding texts", done, total)
                with self._loading():
                    sums = self._model.encode([_valid(distinct[key]) for key in step])
                vectors = sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-30)
                fresh = {key: vector.tobytes() for key, vector in zip(step, vectors, strict=True)}
                cache.write(fresh)
                known |= fresh
                done += sum(len(distinct[key]) for key in step)
                report("Encoding texts", done, total)
        return np.array([np.frombuffer(known[key], dtype=np.float32) for key in keys])


def _valid(text: str) -> str:
    """Half of an emoji, which JSON allows, would stop the tokenizer."""
    return text.encode("utf-8", "replace").decode()


def _download(name: str) -> Path:
    """Return the folder of a model's files. Once they are here, the hub is not asked again."""
    from huggingface_hub import snapshot_download

    def files(patterns: list[str], **options: Any) -> Path:
        revision = REVISIONS.get(name)
        return Path(snapshot_download(name, revision=revision, allow_patterns=patterns, **options))

    def is_whole(folder: Path) -> bool:
        needed = ["config.json", "tokenizer.json"]
        if (folder / "modules.json").is_file() or name in REVISIONS:
            needed += ["sentence_bert_config.json", "1_Pooling/config.json"]
        has_weights = any((folder / file).is_file() for file in ("model.safetensors", EXPORTED))
        return has_weights and all((folder / file).is_file() for file in needed)

    with suppress(OSError):
        if is_whole(folder := files(FILES, local_files_only=True)):
            return folder
    folder = files(FILES)
    folder = folder if is_whole(folder) or name in REVISIONS else files([*FILES, EXPORTED])
    if name in REVISIONS and not is_whole(folder):
        raise OSError("its download was cut short, and the model hub does not answer.")
    return folder


class _Cache:
    """Vectors by the digests of their texts. A cache that cannot be used only costs time."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.store = path, sqlite3.connect(":memory:")
        if path:
            with self._forgiving():
                path.parent.mkdir(parents=True, exist_ok=True)
                self.store.close()
                self.store = sqlite3.connect(path, timeout=60)
        with self._forgiving():
            self.store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, value)")

    def read(self, keys: Collection[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        with self._forgiving():
            for key in keys:
                found.update(self.store.execute("SELECT * FROM vectors WHERE key=?", [key]))
        return found

    def write(self, vectors: dict[bytes, bytes]) -> None:
        with self._forgiving(), self.store:
            self.store.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", vectors.items())

    def close(self) -> None:
        self.store.close()

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            damaged = getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB")
            if damaged and self.path:  # The next call builds it again.
                with suppress(OSError):
                    self.path.unlink()

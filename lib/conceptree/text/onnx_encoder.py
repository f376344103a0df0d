"""Run a sentence encoder's folder by ONNX Runtime, with no torch."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from conceptree.errors import InputError

FILES = ["*config*.json", "modules.json", "tokenizer.json", "model.safetensors"]
"""What is needed of a model on the hub."""
EXPORTED = "onnx/model.onnx"
_BATCH_TOKENS = 256
_GPU_BATCH_TOKENS = 2**15
_GPU = "CUDAExecutionProvider"


class OnnxEncoder:
    """A BERT model in safetensors, or any model exported to ONNX, and its pooling."""

    def __init__(self, folder: Path, device: str) -> None:
        self.folder, self.device = folder, device
        self.config = self._settings("config.json")
        self.is_bert = self.config.get("model_type") == "bert"
        self.is_bert &= self.config.get("hidden_act") == "gelu"
        self.is_bert &= (folder / "model.safetensors").is_file()
        pooling = self._settings("1_Pooling/config.json")
        modes = [key for key, on in pooling.items() if key.startswith("pooling_mode_") and on]
        self.pooling = pooling.get("pooling_mode") or " ".join(modes or ["mean"])
        self.pooling = str(self.pooling).removeprefix("pooling_mode_").partition("_token")[0]
        prompts = self._settings("config_sentence_transformers.json").get("prompts", {})
        self.prompt = next(filter(None, map(prompts.get, ("document", "passage", "corpus"))), "")
        longest = self._settings("sentence_bert_config.json").get("max_seq_length") or 256
        self.longest = min(longest, self.config.get("max_position_embeddings", longest))
        layers = {layer["type"].rpartition(".")[2] for layer in self._settings("modules.json")}
        self.can_run = (
            (self.is_bert or (folder / EXPORTED).is_file())
            and layers <= {"Transformer", "Pooling", "Normalize"}
            and self.pooling in ("mean", "cls")
            and len(modes) <= 1
            and pooling.get("include_prompt", True)
        )

    def _settings(self, name: str) -> Any:
        path = self.folder / name
        return json.loads(path.read_bytes()) if path.is_file() else {}

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the settings, and of samples from all over the weights' file."""
        path = self.folder / ("model.safetensors" if self.is_bert else EXPORTED)
        hasher = hashlib.sha256(repr([self.pooling, self.prompt, self.longest]).encode())
        with path.open("rb") as file:
            for place in np.linspace(0, path.stat().st_size, 1000, endpoint=False, dtype=int):
                file.seek(place)
                hasher.update(file.read(512))
        return f"onnx-{hasher.hexdigest()[:16]}"

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Return a vector for each text. A long one is the mean of its parts, by length."""
        encodings = self._tokenizer.encode_batch([self.prompt + text for text in texts])
        parts = [
            (n, p.ids) for n, whole in enumerate(encodings) for p in (whole, *whole.overflowing)
        ]
        parts.sort(key=lambda part: len(part[1]))
        run, batches = self._run, []
        # Only texts of one length share a batch. With no padding, none can affect another.
        for length, group in groupby((ids for _, ids in parts), len):
            same = np.array(list(group))
            size = max(1, (_GPU_BATCH_TOKENS if self._on_gpu else _BATCH_TOKENS) // length)
            batches += [same[start : start + size] for start in range(0, len(same), size)]

        def pooled(ids: np.ndarray) -> np.ndarray:
            vectors = run(ids).mean(axis=1) if self.pooling == "mean" else run(ids)[:, 0]
            return vectors * (ids.shape[1] / np.linalg.norm(vectors, axis=1, keepdims=True))

        with ThreadPoolExecutor(_threads()) as pool:
            vectors = np.concatenate(list(pool.map(pooled, batches)))
        sums = np.zeros((len(texts), vectors.shape[1]), dtype=np.float32)
        np.add.at(sums, [owner for owner, _ in parts], vectors)
        return sums

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(self.longest)
        return tokenizer

    @cached_property
    def _on_gpu(self) -> bool:
        import onnxruntime

        available = _GPU in onnxruntime.get_available_providers()
        if self.device not in ("auto", "cpu") and not (self.device[:4] == "cuda" and available):
            raise InputError(
                f'The encoder cannot run on "{self.device}". For "cuda", install onnxruntime-gpu '
                "in place of onnxruntime."
            )
        return available and self.device != "cpu"

    @cached_property
    def _run(self) -> Callable[[np.ndarray], np.ndarray]:
        """A function from a batch of token numbers to a vector for each token."""
        if not self.is_bert:
            session = self._session(self.folder / EXPORTED)
            names = [given.name for given in session.get_inputs()]

            def run(ids: np.ndarray) -> np.ndarray:
                fed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
                return session.run(None, {name: fed[name] for name in names})[0]

            return run

        from safetensors.numpy import load_file

        from conceptree.text import bert

        stored = load_file(self.folder / "model.safetensors").items()
        weights = {k.removeprefix("bert."): v.astype(np.float32, copy=False) for k, v in stored}
        session = self._session(bert.build_graph(weights, self.config, integers=not self._on_gpu))
        tables = {name: array for name, array in weights.items() if name.startswith("embeddings.")}
        return lambda ids: session.run(None, {"tokens": bert.embed_tokens(tables, ids)})[0]

    def _session(self, model: bytes | Path) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Whole batches run side by side, which wastes less.
        gpu = [(_GPU, {"device_id": self.device.partition(":")[2] or "0"})] * self._on_gpu
        return onnxruntime.InferenceSession(model, options, [*gpu, "CPUExecutionProvider"])


def _threads() -> int:
    from joblib import cpu_count

    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() and int(asked) else cpu_count()

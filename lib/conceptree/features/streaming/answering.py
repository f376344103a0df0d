"""Count, embed and judge new rows, a chunk at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from conceptree.errors import InputError
from conceptree.features import inputs
from conceptree.features.embedded import Embedded
from conceptree.features.reader import Reader
from conceptree.features.streaming.workers import spread
from conceptree.io.chunks import Chunks
from conceptree.io.limits import CHUNK_ROWS
from conceptree.io.tables import Entities

#: From some embedded rows to a frame of as many. It looks at each alone.
Judge = Callable[[Embedded], pd.DataFrame]


@dataclass
class Job:
    """What a worker needs of a model, which is nothing of the fitted rows."""

    reader: Reader
    device: str
    judge: Judge

    def __call__(self, given: np.ndarray, embeddings: Any) -> tuple[pd.DataFrame, int]:
        """Return the answers, and how many of them rest on no word."""
        rows = self.reader.read(given, embeddings, device=self.device)
        return self.judge(rows), self.reader.unknown(rows)


def answers(
    model: Any,
    chunks: Chunks,
    judge: Judge,
    *,
    embeddings: Any = None,
    chunk_size: int = CHUNK_ROWS,
    n_jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[tuple[Entities, int, pd.DataFrame]]:
    """Yield each chunk, the number of rows before it, and the answers for its rows."""
    if chunk_size < 1:
        raise InputError(f"A chunk must have at least 1 row, not {chunk_size}.")
    if embeddings is not None:
        n = len(chunks.first) if chunks.rest is None else np.shape(embeddings)[0]
        embeddings = inputs.as_embeddings(embeddings, n)

    def tasks() -> Iterator[tuple[Entities, tuple[Any, ...]]]:
        done = 0
        for chunk in chunks:
            for first in range(0, len(chunk), chunk_size):
                rows = slice(first, first + chunk_size)
                table = chunk.table[rows].reset_index(drop=True)
                part = replace(chunk, names=chunk.names[rows], texts=chunk.texts[rows], table=table)
                start, done = done, done + len(part)
                if embeddings is None or done <= len(embeddings):
                    vectors = None if embeddings is None else embeddings[start:done]
                    yield part, (np.array(part.texts, dtype=object), vectors)
        if embeddings is not None:
            inputs.check_length("rows of embeddings", len(embeddings), done)

    # The vectors of a long file would fill the disk.
    reader = model._reader.for_many_calls(model.device, cached=chunks.rest is None)
    job, done, empty = Job(reader, model.device, judge), 0, 0
    for part, (frame, blank) in spread(job, tasks(), n_jobs, scheduler):
        yield part, done, frame
        done, empty = done + len(part), empty + blank
    inputs.warn_of_empty_rows(empty, done)

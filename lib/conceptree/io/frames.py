"""Rows of text from a data frame, and from Parquet files."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from conceptree.errors import InputError
from conceptree.io.delimited import Row
from conceptree.io.limits import check_limit, check_shape, most_unpacked
from conceptree.io.records import as_text

FRAME = "The data frame"


def frame_rows(frame: Any, start: int = 1) -> list[Row]:
    """The header and the rows of a frame of pandas or polars, with its index if that has a name."""
    if not (hasattr(frame, "__len__") and hasattr(frame, "columns")):
        raise InputError(f"Expected a file's path or a data frame, not {type(frame).__name__}.")
    check_shape(FRAME, len(frame), len(frame.columns))
    frame = _to_pandas(frame.to_arrow()) if hasattr(frame, "iter_rows") else frame
    frame = frame.reset_index(allow_duplicates=True) if any(frame.index.names) else frame
    columns = []
    for _, cells in frame.items():
        is_narrow = str(cells.dtype).lower() == "float32"  # `as_text` must see that it is.
        values = cells.astype("float32").to_numpy() if is_narrow else cells.tolist()
        gaps = cells.isna().tolist()
        columns.append(["" if gap else as_text(v) for v, gap in zip(values, gaps, strict=True)])
    body = (Row(line, list(cells)) for line, cells in enumerate(zip(*columns, strict=True), start))
    return [Row(0, [*map(as_text, frame.columns)]), *body]


def parquet_parts(folder: Path) -> list[Path]:
    """The files of one Parquet table that Spark or the like has written as a folder."""
    parts = sorted(folder.rglob("*.parquet"))
    return [p for p in parts if not any(s[0] in "._" for s in p.relative_to(folder).parts)]


def parquet_rows(table: Path | bytes, source: str, *, whole: bool) -> Iterator[Row]:
    """The header and rows of a Parquet file or folder. Read `whole`, it must be within limits."""
    import pandas as pd
    import pyarrow
    from pyarrow import parquet

    pd.io.parquet.get_engine("pyarrow")  # This teaches Arrow pandas' periods and intervals.
    is_folder = isinstance(table, Path) and table.is_dir()
    header, line, unpacked, packed = None, 1, 0, 0
    try:
        for part in parquet_parts(Path(str(table))) if is_folder else [table]:
            stream = io.BytesIO(part) if isinstance(part, bytes) else part
            packed += len(part) if isinstance(part, bytes) else part.stat().st_size
            steps = Path(str(part)).relative_to(str(table)).parent.parts if is_folder else ()
            keys = dict(unquote(step).split("=", 1) for step in steps if "=" in step)
            # Without a buffer's size, Arrow reads a whole column of a row group at once.
            file = parquet.ParquetFile(stream, buffer_size=2**18, pre_buffer=False)
            check_shape(source, whole * (line - 1 + file.metadata.num_rows), len(file.schema))
            for batch in file.iter_batches(1000):
                unpacked += whole * batch.nbytes
                check_limit(source, "bytes unpacked", unpacked, most_unpacked(packed))
                frame = _to_pandas(pyarrow.Table.from_batches([batch])).assign(**keys)
                first, *body = frame_rows(frame, line)
                if header not in (None, first):
                    raise InputError(f"{source}: its Parquet files have different columns.")
                yield from body if header else [first, *body]
                header, line = first, line + len(body)
    except (pyarrow.ArrowException, OSError) as error:
        if isinstance(error, MemoryError):
            raise
        raise InputError(f"{source}: the Parquet file is damaged or cut short.") from None


def _to_pandas(table: Any) -> Any:
    """Nested fields become columns such as `about.text`, and whole numbers stay whole."""
    while any(str(field.type).startswith("struct") for field in table.schema):
        table = table.flatten()
    return table.to_pandas(integer_object_nulls=True)

"""Rows of text from a data frame, and from Parquet files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from conceptree.errors import InputError
from conceptree.io.decode import READING, InputFile
from conceptree.io.delimited import Row
from conceptree.io.limits import CHUNK_ROWS, check_shape, check_size
from conceptree.io.records import as_text
from conceptree.progress import report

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


def parquet_rows(files: Sequence[InputFile], source: str) -> Iterator[Row]:
    """The header and rows of Parquet files. A folder such as `year=2024` gives a column."""
    import pandas as pd
    from pyarrow import ArrowException, Table, parquet

    pd.io.parquet.get_engine("pyarrow")  # This teaches Arrow pandas' periods and intervals.
    header, line, unpacked, packed = None, 1, 0, 0
    for place, file in enumerate(files):
        steps = Path(file.name).relative_to(Path(source)).parent.parts
        keys = dict(unquote(step).split("=", 1) for step in steps if "=" in step)
        with file.opened() as (stream, _, size):
            packed, is_whole = packed + size, not file.is_streamed
            try:
                # Without a buffer's size, Arrow reads a whole column of a row group at once.
                table = parquet.ParquetFile(stream, buffer_size=2**18, pre_buffer=False)
                first_line, rows = line, table.metadata.num_rows
                check_shape(source, is_whole * rows, len(table.schema))
                for batch in table.iter_batches(1000, use_threads=False):
                    unpacked += batch.nbytes
                    check_size(source, is_whole * packed, is_whole * unpacked)
                    frame = _to_pandas(Table.from_batches([batch])).assign(**keys)
                    first, *body = frame_rows(frame, line)
                    if header not in (None, first):
                        raise InputError(f"{source}: its Parquet files have different columns.")
                    yield from body if header else [first, *body]
                    header, line = first, line + len(body)
                    if not is_whole and rows * len(files) > CHUNK_ROWS:
                        done = place + (line - first_line) / rows
                        report(READING, round(1e6 * done / len(files)), 10**6)
            except MemoryError:
                raise
            except (ArrowException, OSError):
                raise InputError(f"{source}: the Parquet file is damaged or cut short.") from None


def _to_pandas(table: Any) -> Any:
    """Nested fields become columns such as `about.text`, and whole numbers stay whole."""
    while any(str(field.type).startswith("struct") for field in table.schema):
        table = table.flatten()
    return table.to_pandas(integer_object_nulls=True)

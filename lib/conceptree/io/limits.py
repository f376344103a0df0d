"""The most that is read. The manual's page on limits states them."""

from collections.abc import Iterable

from conceptree.errors import InputError, TooLongError

LIMITS = {
    "bytes": 4_000_000_000,
    "bytes in a line": 50_000_000,
    "rows": 5_000_000,
    "columns": 16_384,
    "cells": 100_000_000,
    "cells in a sheet": 30_000_000,
    "different keys": 2_000,
    "levels of nesting": 100,
    "words in a term": 50,
    "characters in a term": 500,
}
#: A compressed file may unpack to so many bytes, or to so many times its size if that is more.
UNPACKED_BYTES, UNPACKED_RATIO = 500_000_000, 20
#: A longer file than so many bytes may be read in chunks, of so many rows or characters at most.
SHORT_BYTES, CHUNK_ROWS, CHUNK_CHARACTERS = 4_000_000, 10_000, 4_000_000


def check_limit(source: str, what: str, found: int, most: int | None = None) -> None:
    """Refuse more of `what` than its limit."""
    if found > (most := most or LIMITS[what]):
        error = TooLongError if what in ("bytes", "bytes unpacked", "rows", "cells") else InputError
        raise error(f"{source}: past the limit of {most:,} {what}. Use a smaller part of it.")


def check_shape(source: str, rows: int, columns: int) -> None:
    """Refuse a table of too many rows, columns or cells."""
    for what, found in {"columns": columns, "rows": rows, "cells": rows * columns}.items():
        check_limit(source, what, found)


def check_size(source: str, size: int, unpacked: int) -> None:
    """Refuse a file that is too large, or that unpacks to too much."""
    check_limit(source, "bytes", size)
    check_limit(source, "bytes unpacked", unpacked, max(UNPACKED_BYTES, UNPACKED_RATIO * size))


def check_terms(terms: Iterable[str]) -> None:
    """Refuse a term that is as long as a text."""
    for term in terms:
        if len(term) > LIMITS["words in a term"]:
            check_limit(f'"{term[:30]}..."', "characters in a term", len(term))
            check_limit(f'"{term[:30]}..."', "words in a term", len(term.split()))

"""Moved to `conceptree.io.chunks`."""

from conceptree.io.chunks import CHUNK_ROWS, Chunks, read_chunks

__all__ = ["CHUNK_ROWS", "Chunks", "read_chunks"]

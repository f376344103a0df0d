"""Where conceptree keeps what it can get or compute again."""

import os
import tempfile
from functools import cache
from pathlib import Path


def cache_folder() -> Path:
    """Return the folder in CONCEPTREE_CACHE, or else the system's cache folder for conceptree."""
    if folder := os.environ.get("CONCEPTREE_CACHE"):
        return Path(folder).expanduser()
    from platformdirs import user_cache_path

    try:
        (path := user_cache_path("conceptree")).mkdir(parents=True, exist_ok=True)
    except OSError:  # With a read-only home, one that lasts as long as the process.
        return Path(_temporary().name)
    return path


_temporary = cache(lambda: tempfile.TemporaryDirectory(prefix="conceptree-"))

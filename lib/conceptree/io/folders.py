"""Where conceptree keeps what it can get or compute again."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """Return the folder in CONCEPTREE_CACHE, or else the system's cache folder for conceptree."""
    if folder := os.environ.get("CONCEPTREE_CACHE"):
        return Path(folder).expanduser()
    import pooch

    return Path(pooch.os_cache("conceptree"))

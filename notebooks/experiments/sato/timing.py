"""What a run cost."""

import time

import pandas as pd

from experiments.pages import hardware


def so_far() -> pd.DataFrame:
    """The processor time that this process has used, over all its threads, and on what."""
    return pd.DataFrame([{"CPU seconds": time.process_time(), "hardware": hardware()}])

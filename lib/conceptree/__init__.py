"""Find hierarchy in flat vectors.

Names are imported on first use, so that the command line starts without scikit-learn or pandas.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOMES = {
    "FeatureHierarchy": "features.estimator",
    "InputError": "errors",
    "InputWarning": "errors",
    "IsA": "isa",
    "load": "loading",
    "plot_explanation": "viz.explain",
    "plot_tree": "viz.tree",
    "read_entities": "io.tables",
    "write_report": "viz.report",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'conceptree' has no attribute {name!r}")
    return getattr(import_module(f"conceptree.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

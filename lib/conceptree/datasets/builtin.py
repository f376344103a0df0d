"""The built-in data: the installed scientific libraries' functions, by their docstrings."""

import inspect
import re
import warnings
from importlib import import_module

from conceptree.datasets.catalogue import Catalogue, label_table
from conceptree.io.tables import Entities

_MODULES = {
    "numpy": "fft lib.stride_tricks linalg ma polynomial.chebyshev polynomial.hermite "
    "polynomial.laguerre polynomial.legendre polynomial.polynomial random strings testing",
    "scipy": "cluster.hierarchy cluster.vq fft integrate interpolate io linalg ndimage optimize "
    "signal signal.windows sparse sparse.csgraph sparse.linalg spatial spatial.distance special "
    "stats stats.mstats",
    "sklearn": "cluster covariance datasets decomposition feature_selection inspection "
    "linear_model manifold metrics metrics.pairwise model_selection preprocessing utils",
    "pandas": "api.types plotting",
}
_CLASSES = ("DataFrame", "Series", "Series.str")
# The prose is kept. These sections are code, citations or other functions' names.
_SKIPPED = re.compile(
    r"\n *(?:Examples?|References|See Also|Methods)\n *-{3,}.*?(?=\n *\w[\w ]*\n *-{3,}|\Z)",
    re.S | re.I,
)
_MARKUP = re.compile(
    r"^ *\w[\w ]*\n *-{3,}$|^[\w*, ]+ : .*$|^ *\.\. .*(?:\n {4,}.*)*|:\w+:`[^`]*`|``[^`]*``|\\\w+"
    r"|^ *(?:>>>|[=|+-]{4}).*$|\*\*Array API Standard Support\*\*[\s\S]*?for more information\.",
    re.M,
)


def load_builtin() -> Catalogue:
    """Return the public functions of NumPy, SciPy, scikit-learn and pandas.

    It needs no download, and varies a little with the installed versions. Its labels are each
    function's library and module.
    """
    found: dict[str, str] = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for prefix, holder in _holders().items():
            for name in sorted(getattr(holder, "__all__", None) or dir(holder)):
                # Capitalised names are classes, and merely asking for an experimental one raises.
                member = getattr(holder, name, None) if name[0].islower() else None
                if callable(member) and not inspect.isclass(member):
                    text = _prose(inspect.getdoc(member) or "", name)
                    if len(text.split()) >= 12:
                        found.setdefault(text, f"{prefix}.{name}")
    names = list(found.values())
    labels = {
        "library": label_table([name.partition(".")[0]] for name in names),
        "module": label_table([name.rpartition(".")[0]] for name in names),
    }
    return Catalogue("Functions", "built in", names, list(found), labels=labels)


def builtin_entities() -> Entities:
    """Return the same functions as a table of function, docstring, library and module."""
    builtin = load_builtin()
    labels = {task: classes.idxmax(axis=1).tolist() for task, classes in builtin.labels.items()}
    columns = {"function": builtin.names, "docstring": builtin.texts or [], **labels}
    return Entities.from_columns(columns, "function", ["docstring"])


def _holders() -> dict[str, object]:
    names = ["numpy", "pandas"]
    names += [f"{library}.{part}" for library, parts in _MODULES.items() for part in parts.split()]
    holders: dict[str, object] = {name: import_module(name) for name in names}
    for path in _CLASSES:
        holder = holders["pandas"]
        for part in path.split("."):
            holder = getattr(holder, part)
        holders[f"pandas.{path}"] = holder
    return holders


def _prose(docstring: str, name: str) -> str:
    without_signature = re.sub(rf"\A(?:{re.escape(name)}\([^\n]*\n+)+", "", docstring)
    return " ".join(_MARKUP.sub(" ", _SKIPPED.sub("", without_signature)).split())

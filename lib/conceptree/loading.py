"""Open a model file of either method."""

from os import PathLike
from typing import Any

from conceptree.errors import InputError
from conceptree.io.archive import read_archive


def load(path: str | PathLike[str], *, kind: str | None = None) -> Any:
    """Return the `FeatureHierarchy` or `IsA` that was saved at `path`.

    With `kind` ("features" or "isa"), a model of the other method is refused.
    """
    found, meta, arrays = read_archive(path, kind=kind)
    if found == "features":
        from conceptree.features.estimator import FeatureHierarchy

        restore: Any = FeatureHierarchy.from_archive
    else:
        from conceptree.isa import IsA

        restore = IsA.from_archive
    try:
        return restore(meta, arrays)
    except KeyError as error:
        raise InputError(f"{path}: the model file is damaged: it lacks {error}.") from None

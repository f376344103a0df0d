"""Open a model file of either method, after that method's `validation` has checked it whole."""

from collections.abc import Callable
from os import PathLike
from typing import Any

from conceptree.errors import InputError
from conceptree.io.archive import read_archive


def load(path: str | PathLike[str], *, kind: str | None = None) -> Any:
    """Return the `FeatureHierarchy` or `IsA` that was saved at `path`.

    With `kind` ("features" or "isa"), a model of the other method is refused.
    """
    found, meta, arrays = read_archive(path, kind=kind)
    if found == "isa":
        from conceptree.isa import IsA, validation

        return _rebuild(IsA, validation.check, meta, arrays, path)
    from conceptree.features.estimator import FeatureHierarchy

    return _features(FeatureHierarchy, meta, arrays, path)


def load_for_queries(path: str | PathLike[str]) -> Any:
    """Return a `FeatureModel`, which cannot be fitted again and so needs no scikit-learn."""
    from conceptree.features.model import FeatureModel

    return _features(FeatureModel, *read_archive(path, kind="features")[1:], path)


def _features(model_type: Any, meta: Any, arrays: Any, path: str | PathLike[str]) -> Any:
    from conceptree.features import old_formats, validation

    def check(meta: Any, arrays: Any) -> None:
        old_formats.migrate(meta, arrays)
        validation.check(meta, arrays)

    model = _rebuild(model_type, check, meta, arrays, path)
    model.source_ = model.source_.found_from(path)
    return model


def _rebuild(
    model_type: Any, check: Callable[..., None], meta: Any, arrays: Any, path: str | PathLike[str]
) -> Any:
    try:
        check(meta, arrays)
        return model_type.from_archive(meta, arrays)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        reason = f"its part {error} is missing" if isinstance(error, KeyError) else str(error)
        raise InputError(
            f"{path}: the model file is damaged: {reason.rstrip('.')}. "
            "Copy the file again, or fit the model again."
        ) from None

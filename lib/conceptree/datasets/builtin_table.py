"""The built-in data in the form of a user's table."""

from conceptree.features.source import digest
from conceptree.io.tables import Entities


def builtin_entities() -> Entities:
    """Return the built-in functions, with the columns function, docstring, library and module."""
    from conceptree.datasets.builtin import load_builtin

    builtin = load_builtin()
    labels = {task: classes.idxmax(axis=1).tolist() for task, classes in builtin.labels.items()}
    columns = {"function": builtin.names, "docstring": builtin.texts or [], **labels}
    return Entities.from_columns(columns, "function", ["docstring"])


def builtin_with(wanted: str | None) -> Entities | None:
    """Return the functions, which were the demo of format 2, if their texts have this digest."""
    entities = builtin_entities()
    return entities if digest(entities.texts) == wanted else None

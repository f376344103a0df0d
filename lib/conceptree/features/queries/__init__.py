"""Questions to a fitted tree. Each is a plain function, which one line here makes a method."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

from conceptree.features.queries import comparison, explaining, finding, likeness, ranking, tagging
from conceptree.features.queries.editing import add, drop, merge, rename
from conceptree.features.queries.fitted import Fitted

Arguments, Answer = ParamSpec("Arguments"), TypeVar("Answer")
Model = TypeVar("Model", bound="QueryMixin")


def query(
    function: Callable[Concatenate[Any, Arguments], Answer],
) -> Callable[Concatenate[Any, Arguments], Answer]:
    """Make a method of a function whose first argument is a fitted model."""

    @wraps(function)
    def method(model: Any, /, *args: Arguments.args, **options: Arguments.kwargs) -> Answer:
        model._check_fitted()
        return function(model, *args, **options)

    return method


def edit(
    function: Callable[Concatenate[Any, Arguments], object],
) -> Callable[Concatenate[Model, Arguments], Model]:
    """As `query`, but the method returns the model, so that edits can be chained."""

    @wraps(function)
    def method(model: Model, /, *args: Arguments.args, **options: Arguments.kwargs) -> Model:
        query(function)(model, *args, **options)
        return model

    return method


class QueryMixin:
    """The queries, as methods of the estimator.

    A feature is given by its id ("3.2"), its name or the first word of its name. Any other word
    or phrase of the texts gets a direction of its own. An entity is given by its name, or by its
    row as "#7". Rows count from 1.

    A model holds no texts. It reads them from the file that it was fitted on, or from `source`: a
    file, a frame or a list with the same texts in the same order.
    """

    tag = query(tagging.tag)
    tag_chunks = query(tagging.tag_chunks)
    score_chunks = query(tagging.score_chunks)
    find = query(finding.find)
    examples = query(finding.examples)
    compare = query(comparison.compare)
    rank = query(ranking.rank)
    profile = query(ranking.profile)
    explain = query(explaining.explain)
    like = query(likeness.like)

    def add(self, name: str, words: str | Sequence[str], *, under: str | None = None) -> Self:
        """Add a feature, with a new id, of the rows that use some words or score just like them.

        For example, ``model.add("Lost cards", ["lost", "stolen", "card missing"])``.

        Args:
            name: What to call it.
            words: Any entry will do, and an entry of several words needs them all.
            under: Its parent, whose members alone it may have.
        """
        add(self._for_queries(), name, words, under)
        return self

    def merge(self, *features: str, name: str | None = None) -> Self:
        """Make one feature of several, with all their members and sub-features.

        It has the id, the place and by default the name of the one nearest the top, or the first.
        """
        merge(self._for_queries(), features, name)
        return self

    def drop(self, *features: str) -> Self:
        """Remove features, with all that is under them. The others keep their ids and members."""
        drop(self._for_queries(), features)
        return self

    def rename(self, feature: str, new_name: str) -> Self:
        """Give a feature a name of your own, which `save` keeps. Its id and words stay."""
        rename(self._for_queries(), feature, new_name)
        return self

    def _for_queries(self) -> Fitted:
        self._check_fitted()
        return cast(Fitted, self)

    def _check_fitted(self) -> None:
        """An estimator may not be fitted yet. A model from a file always is."""

"""Each query is a plain function, which one line here makes a method."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from conceptree.features.coding import auditing, code_frames, history, sheets, waves
from conceptree.features.queries import (
    comparison,
    describing,
    editing,
    explaining,
    finding,
    likeness,
    ranking,
    tagging,
)

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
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
    add = edit(editing.add)
    merge = edit(editing.merge)
    drop = edit(editing.drop)
    rename = edit(editing.rename)
    move = edit(editing.move)
    group = edit(editing.group)
    undo = edit(history.undo)
    name = query(describing.name)
    review = query(sheets.review)
    learn = query(sheets.learn)
    audit = query(auditing.audit)
    wave = query(waves.wave)
    frame = query(code_frames.frame)

    def _check_fitted(self) -> None:
        """An estimator may not be fitted yet. A model from a file always is."""

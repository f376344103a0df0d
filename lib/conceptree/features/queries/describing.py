"""Names and one-line summaries of features, written by a language model."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from conceptree.errors import InputError, warn
from conceptree.features.coding.history import commit
from conceptree.features.queries.finding import quotes
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.pool import Pool
from conceptree.features.queries.user_table import read_source
from conceptree.features.tree import Feature
from conceptree.io.folding import fold
from conceptree.progress import track
from conceptree.text.chat import Chat, NoAnswerError
from conceptree.text.lexicon import typed_words

QUOTES, QUOTE_LENGTH = 8, 300
MOST_WORDS, MOST_COPIED = 6, 7
"""A name has at most so many words. A summary may repeat so many of a quote's in a row."""
FAILURES = 3
"""After so many in a row, the server is not asked again."""
_PROMPT = """These passages share one theme.

{quotes}

Their typical words are: {words}.{parent}
In the language of the passages, give the theme a "name" of one to four words, and a "summary" of \
one short sentence. Do not quote, and name no person. Answer in JSON."""


def name(
    model: Fitted, llm: str, llm_model: str, *, timeout: float = 60, source: Any = None
) -> pd.DataFrame:
    """Have a language model write the names and summaries of the features that were found.

    For example, ``model.name("http://localhost:8080/v1", "local")``. The server is sent each
    feature's words and eight passages of its members. Names that you gave are kept, and so is any
    name for which the server's answer is late, malformed or off the subject.

    Args:
        llm: The address of an OpenAI-compatible server. A key is read from CONCEPTREE_LLM_KEY.
        llm_model: The name of a model on that server.
        timeout: The seconds that one answer may take.
        source: As for `rank`.

    Returns:
        The columns `id`, `before`, `name`, `summary` and `problem`, which says why a name was kept.
    """
    if not timeout > 0:
        raise InputError(f"The timeout must be more than 0 seconds, not {timeout}.")
    chat, features = Chat(llm, llm_model, timeout), list(model.tree_)
    read_source(model, source)
    pool, problems, failures = Pool(model, source=source), dict[int, str](), 0
    places = [n for n, f in enumerate(features) if f.source == "found" and not f.is_renamed]
    for place in track(places, "Naming features"):
        if failures == FAILURES:
            problems[place] = "not asked"
            continue
        quoted = [quote[:QUOTE_LENGTH] for _, quote in quotes(pool, place, pool.answered, QUOTES)]
        try:
            answer = chat.ask(_prompt(features, place, quoted), {"name": 60, "summary": 240})
        except NoAnswerError as error:
            problems[place], failures = str(error), failures + 1
            continue
        new, failures = replace(features[place], **answer), 0  # type: ignore[arg-type]
        problems[place] = _problem(model, new, features, quoted)
        features[place] = features[place] if problems[place] else new
    if places and all(problems.values()):
        raise InputError(f"{llm}: no name was changed, as {problems[places[0]]}.")
    if kept := sum(map(bool, problems.values())):
        warn(f"{kept} of {len(places)} features keep their names. The column problem says why.")
    listed = [
        (features[n].id, model.tree_[n].name, features[n].name, features[n].summary, problems[n])
        for n in places
    ]
    if places:
        commit(model, features, "the naming by a language model")
    return pd.DataFrame(listed, columns=["id", "before", "name", "summary", "problem"])


def _prompt(features: list[Feature], place: int, quoted: list[str]) -> str:
    feature = features[place]
    above = [f' It is one part of "{f.name}".' for f in features if f.id == feature.parent]
    listed = "\n".join(f"- {quote}" for quote in quoted)
    return _PROMPT.format(quotes=listed, words=", ".join(feature.words[:8]), parent="".join(above))


def _problem(model: Fitted, new: Feature, features: list[Feature], quoted: list[str]) -> str:
    """Say why an answer cannot be used, if it cannot."""
    words = typed_words(new.name)
    is_phrase = any(map(str.isalpha, new.name)) and 0 < len(words) <= MOST_WORDS
    if not (is_phrase and (new.name + new.summary).isprintable() and ";" not in new.name):
        return "its name was no short phrase"
    if any(fold(other.name) == fold(new.name) for other in features if other.id != new.id):
        return "its name is that of another feature"
    if _runs(new.summary) & set().union(*map(_runs, quoted)):
        return "its summary copied a text"
    if model._reader.has_encoder:
        # The name and the summary must each suit this feature better than they suit most others,
        # and the name must suit it at least half as well as the old name does.
        directions, place = model.tree_.directions, model.tree_.place(new.id)
        texts = [new.name, new.summary, features[place].name]
        scores = model.read(texts).embedding @ directions.T / np.linalg.norm(directions, axis=1)
        own = scores[:, place]
        is_apt = (own >= np.quantile(scores, 0.75, axis=1))[:2].all() and own[0] >= own[2] / 2
    else:
        terms = {
            model.vocabulary_[c]
            for c in model.columns(f"{new.name} {new.summary}")
            if c is not None
        }
        is_apt = not terms.isdisjoint(new.words)
    return "" if is_apt else "its answer was off the subject"


def _runs(text: str) -> set[tuple[str, ...]]:
    words = typed_words(text.casefold())
    return {tuple(words[n : n + MOST_COPIED + 1]) for n in range(len(words) - MOST_COPIED)}

"""The passages that use the words or phrases that a user typed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from conceptree.errors import InputError, warn
from conceptree.features.queries.conditions import suggest
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.user_table import has_source, read_source
from conceptree.features.tree import Feature
from conceptree.text.typed_phrases import searchable


def look_for(model: Fitted, typed: Sequence[str], source: Any = None) -> tuple[str, ...]:
    """Note in the model's rows which use each entry, or its plural, and return those spellings."""
    rows = model.rows_
    if has_source(model, source):
        texts = [*map(model.prepared, read_source(model, source).texts)]
        spans = zip(rows.owners.tolist(), rows.spans.tolist(), strict=True)
        rows = replace(rows, texts=[texts[row][start:end] for row, (start, end) in spans])
    uses: dict[str, np.ndarray] = {}
    for entry in typed:
        if not searchable(entry).strip():
            raise InputError(f'"{entry}" has no word in it.')
        columns, hint = model.columns(entry), suggest(entry, model.vocabulary_)
        column = columns[0] if len(columns) == 1 else None
        spellings = _spellings(model, entry, column)
        if rows.texts is not None:
            found = {phrase: rows.using(phrase) for phrase in spellings}
        elif column is not None:
            is_used = rows.counts[:, [column]].toarray()[rows.owners, 0] > 0
            found = dict.fromkeys(spellings, is_used)
        else:
            raise InputError(
                f'To find "{entry}", the model needs its texts. Give them as the source.{hint}'
            )
        if not np.any([*found.values()]):
            warn(f'No row uses "{entry}" yet.{hint}')
        uses |= found
    model.rows_ = replace(model.rows_, uses={**uses, **model.rows_.uses})
    return tuple(uses)


def other_forms(model: Fitted, feature: Feature) -> list[str]:
    """Terms that differ from a feature's words by an ending and would bring it rows, most first."""

    def is_form(term: str, word: str) -> bool:
        stem = max(min(len(word), 4), len(word) - 2, len(term) - 3)
        return term.lower()[:stem] == word.lower()[:stem] and " " not in term + word

    outside = ~model.domain(feature.id) & (model.domain(feature.parent) if feature.parent else True)
    gains = (model.counts_[outside] > 0).sum(axis=0)
    terms = (model.vocabulary_[c] for c in np.argsort(-gains, kind="stable") if gains[c])
    new = (term for term in terms if term not in feature.words)
    return [term for term in new if any(is_form(term, word) for word in feature.words)]


def _spellings(model: Fitted, entry: str, column: int | None) -> list[str]:
    """The entry, its English plural, and the other forms that the model counts as the same term."""
    plain = searchable(entry).strip()
    ending = "es" if plain.endswith(("s", "x", "ch", "sh")) else "s"
    plurals = [plain + ending] if plain.isascii() and len(plain) > 2 else []
    forms = (form for form, its in model._reader.lexicon.forms.items() if its == column)
    is_one_word = " " not in plain  # The model's phrases leave out words such as "on".
    alike = [searchable(form).strip() for form in forms if is_one_word]
    return list(dict.fromkeys([plain, *plurals, *alike]))

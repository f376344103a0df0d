"""Phrases whose modifier takes back the noun: a toy car is a toy, and no car."""

from conceptree.taxonomies.graph import Taxonomy

_LIVING = ("animal", "plant")
_PLAYED_WITH = (*_LIVING, "vehicle", "weapon", "device", "tool")
_MODIFIERS: dict[str, tuple[str, tuple[str, ...]]] = {
    **dict.fromkeys(("fake", "faux", "imitation", "counterfeit", "replica"), ("imitation", ())),
    **dict.fromkeys(("artificial", "plastic", "wooden"), ("imitation", _LIVING)),
    **dict.fromkeys(("plush", "rubber", "stuffed"), ("toy", ("animal",))),
    "toy": ("toy", _PLAYED_WITH),
    "model": ("model", ("vehicle",)),
}
"""What each makes of a noun, and of which kinds of noun if not of all: a toy shop is a shop."""


def as_imitation(term: str, taxonomy: Taxonomy) -> str | None:
    """Such a phrase with what it really is as its last word: `car toy` for `toy car`."""
    words = term.split()
    for place, word in enumerate(words[:-1]):
        if word in _MODIFIERS and not taxonomy.look_up(term):
            really, kinds = _MODIFIERS[word]
            senses = taxonomy.look_up(" ".join(words[place + 1 :]))
            # In "faux fur coat" only the fur is false.
            senses = senses if kinds or place == len(words) - 2 else {}
            above = taxonomy.above(max(senses, key=senses.__getitem__)) if senses else []
            if above and (not kinds or any(taxonomy.labels[c] in kinds for c in above)):
                return " ".join([*words[:place], *words[place + 1 :], really])
    return None

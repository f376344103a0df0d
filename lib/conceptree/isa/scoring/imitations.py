"""Phrases whose modifier takes back the noun: a toy car is a toy, and no car."""

from conceptree.taxonomies.graph import Taxonomy

_LIVING = ("animal", "plant")
_PLAYED_WITH = (*_LIVING, "vehicle", "weapon", "device", "tool")
_MODIFIERS: dict[str, tuple[str, tuple[str, ...]]] = {
    **dict.fromkeys(("fake", "faux", "imitation", "counterfeit", "replica"), ("imitation", ())),
    **dict.fromkeys(("artificial", "plastic", "wooden"), ("imitation", _LIVING)),
    **dict.fromkeys(("plush", "rubber"), ("toy", ("animal",))),
    "toy": ("toy", _PLAYED_WITH),
    "model": ("model", ("vehicle",)),
}
"""What each makes of a noun, and of which kinds of noun if not of all: a toy shop is a shop."""


def spelt_plainly(term: str, taxonomy: Taxonomy) -> str:
    """A term in the singular, with what it really is as its last word: `car toy` for `toy cars`."""
    words = taxonomy.canonical(term).split()
    for place, word in enumerate(words[:-1]):
        if word in _MODIFIERS and not taxonomy.look_up(term):
            really, kinds = _MODIFIERS[word]
            # In "faux fur coat" the rest is no one noun, and only the fur is false.
            senses = taxonomy.look_up(" ".join(words[place + 1 :]))
            above = taxonomy.above(max(senses, key=senses.__getitem__)) if senses else []
            if above and (not kinds or any(taxonomy.labels[c] in kinds for c in above)):
                return " ".join([*words[:place], *words[place + 1 :], really])
    return " ".join(words)

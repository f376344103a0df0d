"""Short names that tell features apart."""

from collections.abc import Collection, Sequence
from itertools import product

MAX_TERMS = 3
MAX_CHARACTERS = 40


def name_terms(terms: Sequence[str], taken: Collection[str]) -> list[str]:
    """Choose a name from the best ten `terms` that are not `taken`. It may be empty."""
    name: list[str] = []
    for term in (term for term in terms[:10] if term not in taken):
        fits = len(name) < MAX_TERMS and len(", ".join([*name, term])) <= MAX_CHARACTERS
        if (fits or not name) and not any(_overlap(term, other) for other in name):
            name.append(term)
    return name


def _overlap(first: str, second: str) -> bool:
    """Whether two terms share a word or its stem, as "dance" and "dancing queen" do."""
    for a, b in product(first.split(" "), second.split(" ")):
        stem = max(4, min(len(a), len(b)) - 3)
        if a[:stem] == b[:stem]:
            return True
    return False

"""Choose among the languages of a file's labels, by their tags (BCP 47)."""

from collections.abc import Hashable, Mapping, Set
from functools import cache

from conceptree.errors import InputError

#: Two tags that are nearer than this name one language, perhaps as spoken in different places.
SAME = 20
#: English is the default if it labels this share of what the commonest language does.
_NEARLY_ALL = 0.9


def choose_language(labelled: Mapping[str, Set[Hashable]], asked: str | None, name: str) -> str:
    """The tag that best matches `asked`, or else the main one, as the file spells it.

    `labelled` has the concepts that have a label with each tag. The tag of untagged labels is "".

    >>> choose_language({"de": {1, 2, 3}, "EN-gb": {1}}, None, "a.ttl")
    'de'
    >>> choose_language({"de": {1, 2, 3}, "EN-gb": {1}}, "en", "a.ttl")
    'EN-gb'
    """
    tags = sorted(labelled, key=lambda tag: (-len(labelled[tag]), tag))

    def variants(wanted: str) -> list[str]:
        return [tag for tag in tags if tag and distance(wanted, tag) < SAME] if wanted else [""]

    def coverage(wanted: str) -> int:
        return len(set().union(*(labelled[tag] for tag in variants(wanted))))

    main = max(tags, key=coverage, default="")
    if not asked:
        is_english = variants("en") and coverage("en") >= _NEARLY_ALL * coverage(main)
        return variants("en")[0] if is_english else main
    if not is_language(asked):
        raise InputError(f'"{asked}" is no language\'s code. Give one such as de, fr or en-GB.')
    if main and not variants(asked):
        raise InputError(
            f"{name}: no label is in {asked}. It has: {', '.join(filter(None, tags))}."
        )
    return min(variants(asked), key=lambda tag: distance(asked, tag), default=asked)


@cache
def distance(wanted: str, tag: str) -> int:
    """How badly a text with this tag serves a reader of `wanted`; 0 if the tags are equal."""
    import langcodes

    if wanted.lower() == tag.lower():
        return 0
    if not tag:
        return SAME - 1
    # Where the labels have no tag, the definitions beside them often say that they are English.
    wanted = wanted or "en"
    is_known = is_language(wanted) and is_language(tag)
    return 1 + 2 * langcodes.tag_distance(wanted, tag) if is_known else 10 * SAME


def is_language(tag: str) -> bool:
    """Whether this is a valid tag."""
    import langcodes

    return langcodes.tag_is_valid(tag)

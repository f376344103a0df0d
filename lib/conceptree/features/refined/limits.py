"""Every threshold of the default method. All were set by hand, on data sets that the book names."""

# How much is looked at. These bound the time and the size of the tree.
MAX_ROWS, MAX_SAMPLE = 20_000, 4000
"""Rows that the tree is grown on, and rows in a resample. More would hardly move a direction."""
MAX_TERMS = 3000
MAX_FEATURES, MAX_ROOTS = 250, 50
"""A longer list is not read."""

# Which terms can speak for a feature.
MAX_TERM_SHARE = 0.6
"""A term in more of the texts sets none of them apart."""
MIN_EXPLAINED = 0.03
"""If the embedding explains less of a term's use, beyond chance, the term has no direction."""
IN_A_PHRASE = 0.6
"""A word that stands in one phrase more often is left to that phrase, as "fi" is to "sci fi"."""
MIN_LIFT = 1.5
"""Only a term that is so many times as common in a domain as overall can divide that domain."""
MAX_LENGTH_CORRELATION = 0.45
"""A direction that follows the length of the texts more closely ranks them by wordiness."""
TERM_RIDGE, RIDGE = 0.3, 1.0
"""Penalties for a term's direction and a theme's. A larger one leans on the wide, stable axes."""

# Candidates, and whether they recur.
RESAMPLES, RESAMPLE_SHARE, MIN_VOTES = 4, 0.6, 3
"""A candidate recurs if 3 of 4 resamples, each of 60% of the rows, give it."""
ROTATED_AXES = (12, 20, 30, 45)
"""Numbers of leading axes to rotate. Several, so that no one number decides what is broad."""
BROAD_VOTES = 0.45
"""A theme that this share of all rotations gives is broad, and is offered as a root first."""
ROOT_SEEDS, CHILD_SEEDS = 800, 40
"""The most salient terms of all rows, and of a domain, that each start a cluster of words."""
SAME = 0.8
"""Two candidates whose scores correlate more are one."""
MAX_WORDS, NEAR, MIN_WEIGHT = 30, 0.5, 0.17
"""A theme's words are at least half as near it as the nearest. Remoter ones blur themes together,
as do those that weigh under a sixth of the best."""

# Members.
MIN_MEMBERS = 10
"""Fewer rows are an anecdote. On a small table it falls to a 25th of the rows, or 3."""
MAX_ROOT_SHARE = 0.5
"""What most rows have is the subject of the table, and no feature of a row."""
MIN_EVIDENCE = 0.3
"""A word that marks the members less well than this share of the best word's mark is dropped."""
TRUSTED = 0.8
"""A high score alone makes a member only as far down as this share of the rows uses a word."""

# Whether words can name a theme.
MIN_COHESION, MIN_PAIR = 0.22, 0.12
"""The best word's use correlates with that of two others: so much on average, and so much with
each. Below that come chance neighbours and idioms, such as "fast, forward"."""
LOOSE_COHESION, FEW_NAMED = 0.14, 0.25
"""Where each text mentions a theme in a word or two, as one review does, all words go together
less. If under a quarter of the broad themes can be named, the average need only reach this."""
MIN_MARK = 0.7
"""One term is a name if its use correlates so much with being a member, and if the theme is broad,
or the term is much of its texts, or it belongs to the parent."""
SUBJECT, MUCH_OF_A_TEXT = 0.12, 0.3
"""A term's mean weight in the unit tf-idf vectors that have it. Below the first, a common word such
as "nation" is said in passing, and names no root alone. One-line texts reach the second."""
MIN_SKEW = 1.0
"""A theme sets a few rows far apart. Scores that are nearly symmetric follow a style of writing."""
MIN_ROOT_FIT, MIN_FIT = 0.75, 0.55
"""The score correlates so much with the use of the words; below that it changes with each refit."""
MAX_NAME_TERMS, MAX_NAME_LENGTH = 3, 45
NAME_MARK = 0.4
"""A later term of a name marks the members at least this share as well as the first. Otherwise
all the queries about a card would go by the name of one kind."""
PHRASE_MARK = 0.7
"""A phrase reads better than its word, so it need only mark the members this share as well."""

# Whether a theme adds something, and where it stands.
MIN_ROOT_SHARE = 0.005
"""A smaller theme is worth a place only under a parent."""
BELONGS = 0.7
"""With this share of itself in a feature, a theme belongs under it. In one-line texts a theme may
also be two words at once, as "card" and "stolen" are, and its name then has the parent's."""
MIN_KEPT = 0.25
"""If the parent leaves a child less of the rows that pass its own rule, its size would mislead."""
MAX_CHILD_SHARE = 0.7
"""A child with more of its parent's members says what the parent says."""
MAX_CORRELATION = 0.85
"""No two features anywhere in the tree correlate more."""
SIBLING_CORRELATION, SIBLING_WORDS, SIBLING_ROWS = 0.6, 0.5, 0.6
"""Siblings mean the same beyond this correlation, cosine of their words, or share of members."""
TOP, TOP_INSIDE, TILTS = 20, 0.85, (0.0, 0.15, 0.3, 0.5)
"""17 of a child's top 20 rows are the parent's members, after the least tilt towards the parent."""
MIN_DOMAIN, MIN_DOMAIN_SHARE = 40, 0.02
"""A smaller feature is not searched for parts: they would not recur."""

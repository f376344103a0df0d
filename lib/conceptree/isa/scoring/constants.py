"""The hand-set numbers that score a pair. The book switches each off, to show what it does."""

# A listed path
RARE_SENSE = 0.002
"""The weight at which a listed pair is as likely false as true, under a small hypernym."""
RARE_PER_SHARE, LARGEST_SHARE = 0.5, 0.15
"""It rises with the hypernym's share of the taxonomy, since many metaphors end in `person`."""
MAIN_SENSE = 0.5
"""The weight from which a sense is one that people usually mean."""
DOUBT = 0.01
"""What is left of a probability that a taxonomy settles: any list has some mistakes."""
CLEAR_CASE = 2.0
"""The score of equation 7 below which a listed pair is less sure, as (coyote, wolf) is."""

# Listed terms with no path between them
UNLISTED_ODDS = 0.6
"""What multiplies the inferred odds of a pair such as (axe, weapon), which the taxonomy omits."""
FAMILY, SET_APART = 0.02, 2.0
"""Two branches of a family, which holds less than this share of the taxonomy, exclude each other
by these log-odds. Branches that part higher up are often two views of one thing."""
CATEGORY = 20
"""A hypernym with fewer terms under it has too few kinds to go by, and may be a role."""
ROLE_SCORE, ROLE_SLOPE = 0.75, 4.0
"""The score of equation 7 from which such a hypernym is a role, and the log-odds for each unit."""
ROLE_COSINE, OUTSIDE_CLASS = 10.0, 2.0
"""The log-odds of having a role, for each unit of cosine and for standing outside its class."""

# New terms
HEAD_WEIGHT = 0.3
"""How far a phrase's vector moves from the mean of its words to its head word."""

# Grades
GRADE_COSINE, GRADE_EQUATION = 0.5, 0.25
"""What the cosine and equation 8 add to a probability, to order pairs that are equally sure."""

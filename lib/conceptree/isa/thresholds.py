"""The numbers that rank parents and check links."""

DOUBT = 0.01
# Ranking parents
VOTERS = 30
"""The neighbours that vote; the votes of later ones are negligible."""
RARE_NEIGHBOUR = 0.1
"""A similarity is scaled by this power of its sense's weight: a vector shows the common senses."""
USUAL_CHILDREN = 4
"""A head word counts as having this many children, since it may be a leaf and still the parent."""
VOTE_COSINE, ABSTAINING = 0.12, 5
"""The cosine that makes a vote weigh e times as much, and the weight that no neighbour gets."""
CANDIDATES = 64
"""The parents that are weighed for a term; a right one further down would not come first."""
DEFINITION_WORDS, HALVING_PLACE = 40, 8
"""The words of a definition that are read, and the place at which one counts half: kinds lead."""
CENTRE_PULL = 20
"""As if so many more texts lay at the origin: the mean of a few is not what they all share."""
KIND_SENSES = 3
"""The senses of a name whose ancestors describe it; rarer ones mislead."""
HIDDEN_DESCENDANTS = 300
"""The nearest descendants that are hidden with a concept; a limit keeps a deep chain linear."""
TUNING_EXAMPLES, TUNING_PULL = 1000, 1.5
"""Concepts that tune the weights to a taxonomy, and the pull that steadies a small one's."""
REMOTE_SHARE = 0.05
"""No parent fits a term that is further off than all but this share of the taxonomy's own."""
LISTED_SHARE = 0.8
"""The belief that goes to the parents that WordNet lists; the network gets the rest."""
COSINE_ALONE = 12
"""The cosine's weight when a model ranks alone: its log-odds are highest for `entity`."""

# Checking links
MISFIT = {
    "constant": -0.5,
    "share against chance": -0.6,
    "share of the best other": 1.2,
    "votes in its branch": -6.0,
    "has children": -1.0,
    "has other parents": -3.0,
}
"""The log-odds that a concept is misplaced, if about one in a hundred is. They were set on leaves
that were moved in the science, venues and ECO taxonomies. A second parent is meant to differ from
the first, and a concept with children is harder to place and less often misfiled."""
LEAST_SHARE = 0.0025
"""A parent that does worse than this against chance is no more surely wrong."""
REVERSAL_ODDS = 1 / 9
"""The odds that a link is reversed, once the model or the shape of the tree suggests it."""
SURE_LINK = 0.9
"""A reversal that rests on a rarer sense is a pun, as `Games` under `Sports` would be."""
LINK_RANGE = (-2, 4)
"""The model's log-odds for a link count within this range: a sound link need not be an is-a."""
DOUBTFUL = 0.25
"""The doubt from which a link is worth a look."""
CHECK_EXAMPLES, MOST_SUSPECTS, SIBLINGS = 500, 1500, 12
"""Concepts that tune a check, that are placed again, and that a suspect is first compared with.
Placing one takes time in proportion to the taxonomy, so a limit keeps a check linear."""

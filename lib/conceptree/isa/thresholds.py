"""Every hand-set number of the default is-a method, with its reason."""

# How much a sense of WordNet weighs
LATER_SENSE = 0.8
"""The factor from one untagged sense to the next: WordNet's order says only a little."""
MARKED_SENSE = 0.3
"""The factor for a name, a verb or slang: a bare word in a taxonomy is seldom meant so."""
CONTEXT_COSINE = 0.15
"""The cosine with a sense's relatives that makes it e times as likely: small, to tell metaphors."""

# Look-up
RARE_SENSE = 0.002
"""The weight at which a listed pair is as likely false as true, under a small hypernym."""
RARE_PER_SHARE, LARGEST_SHARE = 0.5, 0.15
"""It rises with the hypernym's share of the taxonomy, since many metaphors end in `person`."""
DOUBT = 0.01
"""What is left of a probability that a taxonomy settles: any list has some mistakes."""
UNLISTED_ODDS, UNLISTED_SLOPE = 0.6, 2.0
"""For listed terms with no link, such as (axe, weapon), the inferred odds are cut by the first and
raised to the second: the network is more reliable on terms that it has seen."""
CLEAR_SCORE, SHORTFALL_WEIGHT = 2.0, 0.5
"""Listed terms lose these log-odds for each unit that equation 7 falls short of a clear case: a
coyote is a wolf in WordNet, but less surely than an animal."""
LEAF_WEIGHT = 1.5
"""The same, for a hypernym with few kinds: most such are leaves, and siblings score near 0."""
FAR_APART = 9.0
"""The ancestors that a term lacks of another with which it shares none."""
SHORTEST_PART = 4
"""The letters of an ending that is read as a word's head; shorter ones are mostly chance."""

# Calibration
COMMON_SENSE, MAIN_SENSE = 0.05, 0.5
"""A pair is drawn as false if no common sense makes it true, and as true if main senses do."""
CATEGORY = 20
"""A hypernym with fewer terms under it is drawn less often: people ask about the larger ones."""
MIX = {"true": 6 / 16, "near miss": 3}
"""Of 16 pairs, 6 are true, 3 near misses, and 1 of each other kind. On held-out common nouns,
about as many true pairs are then rejected as near misses accepted."""
FEW_KINDS_MIX = {"true": 0.5, "near miss": 3, "cousin": 9}
"""Where a hypernym's place is known and its kinds are not, cousins are what is left to tell."""
HELD_OUT_CATEGORIES = 800
"""Random terms are seldom hypernyms, so these are held out too, to stand for new hypernyms."""

# Reasons
OTHER_SENSE = 0.3
"""Below this weight, a reason says that it holds in one sense of a term."""
LIKELY = 0.4
"""The belief from which a concept is named as a new term's place."""
TOO_GENERAL, VAGUE = 0.05, 0.15
"""Shares of the taxonomy from which a shared ancestor is no kinship, and a place says nothing."""

# Inference
HEAD_WEIGHT = 0.3
"""How far a phrase's vector moves from the mean of its words to its head word."""
PHRASE_WEIGHT = 0.4
"""What a phrase's vector counts for, beside a word's: the mean of its words says less about it."""
HELD_OUT_TERMS = 3000
"""Enough to fit a few weights; each also takes its synonyms and phrases out of training."""
BEFORE_CALIBRATION = {"belief under it": 1.0, "headed by it": 3.0}
"""The weights that a calibration starts from, and keeps if there are too few held-out pairs."""
OWN_TAXONOMY = {"belief under it": 1.0, "score of the pair": 0.5, "head word under it": 2.0}
"""The weights for a user's taxonomy, before any training: it counts twice as much as the model."""
SUREST_MODEL = 3.0
"""The model's log-odds count up to this there, since a tree of topics is no tree of kinds."""
GRADE_COSINE, GRADE_EQUATION = 0.5, 0.25
"""What the cosine and equation 8 add to a probability, to order pairs that are equally sure."""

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

# Building a taxonomy
FEWEST_CHILDREN = 3
"""Below the top, a concept is added only for this many: WordNet has too many levels."""

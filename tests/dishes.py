"""Made-up dishes whose make-up is known, and models with scores set by hand, to query in tests."""

from functools import cache

import numpy as np
import pandas as pd
from scipy import sparse

from conceptree import FeatureHierarchy
from conceptree.features.embedding import Embedding
from conceptree.features.inputs import as_table
from conceptree.features.model import FeatureModel
from conceptree.features.reader import Reader
from conceptree.features.source import Held, Source
from conceptree.features.tree import Feature, FeatureTree
from conceptree.text.lexicon import Lexicon

WORDS = {
    "spicy": ["chilli", "pepper", "curry", "ginger", "cumin", "paprika", "wasabi", "mustard"],
    "sweet": ["sugar", "honey", "caramel", "vanilla", "toffee", "syrup", "crème", "chocolate"],
    "marine": ["salmon", "prawn", "oyster", "squid", "mussel", "lobster", "herring", "tuna"],
    "green": ["spinach", "kale", "lettuce", "parsley", "basil", "cabbage", "leek", "celery"],
    "baked": ["dough", "crust", "yeast", "flour", "pastry", "oven", "loaf", "crumb"],
    "meaty": ["beef", "pork", "lamb", "bacon", "sausage", "veal", "venison", "mutton"],
}
#: Sprinkled at random, so that no direction can fit them.
GARNISH = [f"garnish{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
ODD_NAMES = ["null", "NA", "nan", "007", "Twin", "Twin", "=SUM(A1)", "Crème Brûlée"]
SCRIPT = "</script><script>window.ran=1</script><img src=x onerror=window.ran=1><!--"


@cache
def make_up():
    """For each dish, the share of its words that come from each theme."""
    shares = np.random.default_rng(0).dirichlet([0.25] * len(WORDS), 400)
    return pd.DataFrame(shares, columns=list(WORDS))


def table():
    rng, shares = np.random.default_rng(1), make_up()
    themes = [rng.choice(list(WORDS), 30, p=row) for row in shares.to_numpy()]
    texts = [
        ", ".join([*(rng.choice(WORDS[theme]) for theme in drawn), rng.choice(GARNISH)])
        for drawn in themes
    ]
    names = [*ODD_NAMES, SCRIPT]
    return pd.DataFrame(
        {
            "dish": names + [f"Dish {i + 1}" for i in range(len(names), len(shares))],
            "recipe": texts,
            "main": shares.idxmax(axis=1),
            "tags": [", ".join(shares.columns[row > 0.25]) for row in shares.to_numpy()],
            "calories": (200 + 600 * shares["sweet"]).round().astype(int).astype(str),
            "day": rng.choice(["Mon", "Tue", "Wed"], len(shares)),
        }
    )


@cache
def model():
    """Fitted once and shared: copy it before changing it."""
    dishes = table()
    columns = dishes.drop(columns="recipe")
    return FeatureHierarchy(n_components=10).fit(dishes.recipe, names=dishes.dish, table=columns)


def by_hand(points, names=None, features=None, **columns):
    """A model whose scores are the coordinates of `points`. `features` maps ids to names."""
    points = np.asarray(points, dtype=np.float32)
    n, d = points.shape
    features = features or {str(i + 1): f"axis{i + 1}" for i in range(d)}
    tree = FeatureTree(
        [
            Feature(id, id.rpartition(".")[0] or None, name, (name,), np.eye(d)[i], 0.0, n, 1.0)
            for i, (id, name) in enumerate(features.items())
        ]
    )
    model, counts = FeatureModel(), sparse.csr_array(np.ones((n, 1)))
    model._reader = Reader(Lexicon(["word"], {"word": 0}), (Embedding("mds"),))
    model._held = Held(list(names or map(str, range(n))), as_table(columns or None, n), True)
    model.tree_, model.rows_ = tree, model._reader.whole(points, counts)
    model.source_, model.metadata_, model._retired = Source(), {}, []
    return model

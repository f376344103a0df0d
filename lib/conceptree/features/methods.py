"""The two methods. Each takes an estimator and what it was given, and returns what it learned."""

from typing import Any

from scipy import sparse

from conceptree.features import inputs, paper
from conceptree.features.counting import count_words
from conceptree.features.embedded import Embedded
from conceptree.features.embedding import Embedding
from conceptree.features.reader import Reader
from conceptree.features.themes.growing import grow
from conceptree.features.themes.learning import learn
from conceptree.features.tree import FeatureTree

Result = tuple[Reader, Embedded, FeatureTree]


def fit_paper(model: Any, given: Any, vocabulary: list[str] | None, embeddings: Any) -> Result:
    """Count words, embed by MDS, and cluster the words' directions (Alshaikh et al.)."""
    seed = model.random_state
    counted = count_words(given, vocabulary, model._listed("ignore"), seed, model._listed("keep"))
    inputs.check_enough(len(counted.rows))
    embedding, placed, learned = Embedding.learn(
        "mds" if embeddings is None and model.embedder is None else model.embedder,
        given,
        counted,
        embeddings,
        dimensions=model.n_components or min(100, len(counted.rows) // 4),
        rescale=model.rescale,
        device=model.device,
        random_state=seed,
    )
    device = "cpu" if model.device == "auto" else model.device
    roots = paper.grow(
        paper.Space(learned, sparse.csc_array(counted.learned), model.n_jobs, device),
        depth=model.depth or 2,
        preference=model.preference,
        orthogonal=model.orthogonal,
    )
    lexicon = counted.lexicon
    reader = Reader(
        lexicon, (embedding,), None if vocabulary is None else lexicon.columns(vocabulary)
    )
    return (
        reader,
        reader.whole(placed, counted.counts),
        FeatureTree.from_nodes(roots, lexicon.terms),
    )


def fit_themes(model: Any, given: Any, vocabulary: list[str] | None, embeddings: Any) -> Result:
    """Embed passages by their meaning, cluster them, and fit a direction to each cluster."""
    reader, rows, evidence, warning = learn(model, given, vocabulary, embeddings)
    options = {"depth": model.depth, "roots": model.roots, "seed": model.random_state}
    tree = grow(reader, rows, evidence, device=model.device, **options)
    tree.warning = warning
    return reader, rows, tree


METHODS = {"refined": fit_themes, "paper": fit_paper}

# %% [markdown]
# # A run that builds the packaged model
#
# The default method is trained on all of WordNet, on a compressed part of spaCy's vectors. The first
# seed's model goes into the package, whatever its scores; the others show the spread. WordNet lists
# most of the benchmarks' true pairs, so **these scores say nothing about unseen words**.

# %% tags=["parameters"]
name = "isa/pretrained"
seeds = [0, 1, 2]

# %%
import pandas as pd

from conceptree.datasets import wordnet_pairs
from conceptree.experiments.results import Results, project_root
from conceptree.experiments.sato import inputs, near_misses, packaging, protocol, runs, timing
from conceptree.isa.estimator import PRETRAINED

vectors = packaging.compact(inputs.vectors("spacy"))
key = {"vectors": "packaged", "setting": "inclusive", "variant": "refined"}
scores = []
for seed in seeds:
    model = runs.fitted(wordnet_pairs.relations(), vectors, random_state=seed)
    if seed == seeds[0]:
        model.save(PRETRAINED)
    measures = protocol.evaluate(model.scores) | near_misses.evaluate(model)
    scores.append(key | {"seed": seed} | measures)

size = {"words": len(vectors.words), "bytes": PRETRAINED.stat().st_size}
tables = {
    "scores": pd.DataFrame(scores),
    "package": pd.DataFrame([size]),
    "coverage": runs.coverage(vectors),
}
tables["time"] = timing.so_far()
tables = Results(project_root() / "data" / "results").settle(
    name, tables, tolerance={"scores": 0.03}
)
tables["scores"].set_index("seed").round(3)

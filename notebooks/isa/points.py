# %% [markdown]
# # A run for the two figures
#
# Four models are trained without any benchmark word, on **stand-in vectors**: in 2 and in 50
# dimensions, with the paper's negatives and with random ones. The words were chosen beforehand.

# %% tags=["parameters"]
name = "isa/points"
vectors = "spacy"
seed = 0
chains = [
    ["swan", "bird", "animal"],
    ["oak", "tree", "plant"],
    ["violin", "instrument", "device"],
    ["anger", "emotion", "feeling"],
]
query = "swan"
positives = ["bird", "vertebrate", "animal", "creature"]
negatives = ["goose", "lake", "tree", "vehicle", "violin", "anger", "economy"]

# %%
from experiments.results import Results, project_root
from experiments.sato import inputs, pictures, protocol, runs, timing

pairs, opened = protocol.training_pairs("exclusive"), inputs.vectors(vectors)
flat, full = (
    {
        kind: runs.fitted(pairs, opened, method="paper", dim=dim, negatives=kind, random_state=seed)
        for kind in ("hardest", "random")
    }
    for dim in (2, 50)
)
tables = {
    "chains": pictures.chain_points(flat, chains),
    "query": pictures.query_points(full, query, positives, negatives),
}
tables["time"] = timing.so_far()
tables = Results(project_root() / "data" / "results").settle(name, tables, tolerance={"query": 0.1})
tables["query"].pivot(index="word", columns="model", values="distance").round(2)

"""What the file of an is-a model holds, in the notation of `conceptree.loading`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from conceptree.isa.scoring.beliefs import CASES

_PARAMETERS = {
    **{"method": ("paper", "refined"), "loss": str, "negatives": (str, None), "device": str},
    **dict.fromkeys(("dim", "steps", "epochs", "adapt", "refit", "random_state"), (float, None)),
}
_ROLE_WEIGHTS = dict.fromkeys(("angle_weight", "grade_weight", "head_bonus"), float)


def layout(meta: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The forms of the metadata and of the arrays."""
    values, arrays = _model(meta, "")
    vectors: dict[str, Any] = {"name": str}
    if "source" in meta["vectors"]:
        vectors = {"words": [str, "words"], "source": str}
        arrays["vectors.centres"] = "float slices centres width"
        arrays["vectors.codes"] = "0..centres words slices"
    elif "words" in meta["vectors"]:
        vectors = {"words": [str, "words"]}
        arrays["vectors.matrix"] = "float words inputs"
    return values | {"vectors": vectors, "fingerprints": [str], "parameters": _PARAMETERS}, arrays


def rules(meta: Mapping[str, Any], arrays: Mapping[str, Any]) -> dict[str, bool]:
    """Whether the parts agree in what their forms cannot say, by the part at fault."""
    centres, inputs = arrays.get("vectors.centres"), len(arrays["angles.hidden"])
    return {
        "calibration": len(meta["calibration"]) == 2,
        "taxonomy": _is_whole(meta, arrays, ""),
        "fingerprints": bool(meta["fingerprints"]),
        "vectors": centres is None or centres[:, 0].size == inputs,
    }


def _model(meta: Mapping[str, Any], at: str) -> tuple[dict[str, Any], dict[str, str]]:
    values = {"calibration": [float], "held_out": dict, "candidates": [str], "weights": {}}
    arrays = _network(f"{at}angles")
    if meta["weights"] and "taxonomy" not in meta:
        values["weights"] = _ROLE_WEIGHTS
        arrays |= _network(f"{at}roles")
    if "taxonomy" in meta:
        values["taxonomy"] = {"labels": [str, f"{at}labels"], "terms": [str, f"{at}terms"]}
        cases = {*CASES, *meta["weights"]}
        values["weights"] = {c: dict.fromkeys(meta["weights"][c], float) for c in cases}
        arrays[f"{at}taxonomy.senses"] = f"0..any {at}senses two"
        arrays[f"{at}taxonomy.weights"] = f"float {at}senses"
        arrays[f"{at}taxonomy.links"] = f"0..{at}labels {at}links two"
    if "base" in meta:
        values["base"], base = _model(meta["base"], f"{at}base.")
        arrays |= base
    elif "taxonomy" in meta:
        arrays |= _network(f"{at}terms")
        arrays[f"{at}concepts"] = f"-128..any {at}parents {at}terms.outputs"
    return values, arrays


def _is_whole(meta: Mapping[str, Any], arrays: Mapping[str, Any], at: str) -> bool:
    """Whether the senses name terms and concepts, and the network has a row for each parent."""
    if "taxonomy" not in meta:
        return True
    sizes = [len(meta["taxonomy"][part]) for part in ("terms", "labels")]
    senses, links = (arrays[f"{at}taxonomy.{part}"] for part in ("senses", "links"))
    if senses.shape[1] != 2 or (senses.max(axis=0) >= sizes).any():
        return False
    if "base" in meta:
        return _is_whole(meta["base"], arrays, f"{at}base.")
    return len(arrays[f"{at}concepts"]) == np.count_nonzero(np.bincount(links[:, 1]))


def _network(name: str) -> dict[str, str]:
    return {
        f"{name}.hidden": f"float inputs {name}.units",
        f"{name}.hidden_bias": f"float {name}.units",
        f"{name}.output": f"float {name}.units {name}.outputs",
        f"{name}.output_bias": f"float {name}.outputs",
    }

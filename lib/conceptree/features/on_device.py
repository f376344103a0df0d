"""The word classifiers' two large products, on a device of torch's such as a GPU."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from conceptree.errors import InputError, require


def to_device(array: np.ndarray, device: str) -> Any:
    """Return a copy of `array` on `device`, or say why that device cannot be used."""
    torch = require("torch", "train")
    try:
        return torch.tensor(array, device=device)
    except (RuntimeError, AssertionError) as error:
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(f'Cannot use the device "{device}": {reason}. Use "cpu".') from None


def residual_sums(
    design: np.ndarray, targets: sparse.csr_array, odds: np.ndarray, device: str
) -> Callable[[np.ndarray, np.ndarray], np.ndarray]:
    """Return what `logistic.Objective.residual_sums` is on the processor.

    The design and the block's targets move once. After that only weights and gradients do.
    """
    rows, weights = to_device(design, device), to_device(odds[:, None], device)
    positive = to_device(targets.astype(bool).toarray(), device)

    def sums(x: np.ndarray, which: np.ndarray) -> np.ndarray:
        chosen = to_device(which, device)
        twice = 2 * (to_device(x, device) @ rows.T).sigmoid()
        residuals = (weights[chosen] * (twice - 2)).where(positive[chosen], twice)
        return (residuals @ rows).cpu().numpy()

    return sums

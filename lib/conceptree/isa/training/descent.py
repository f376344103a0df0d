"""Gradient descent on a `Network`, on any torch device."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from conceptree.errors import ConvergenceError, InputError
from conceptree.isa.scoring.network import Network
from conceptree.isa.vectors.base import Floats
from conceptree.progress import track

Quality = Callable[[Network], float]
_CHECKS, _PATIENCE = 8, 4
"""Only the paper's method stops early; the default one takes all of its steps."""


@dataclass(frozen=True)
class Schedule:
    """With `decay` the rate falls linearly to zero. `decoupled` makes Adam AdamW."""

    steps: int
    rate: float
    weight_decay: float
    decay: bool = True
    decoupled: bool = False


class Trained(NamedTuple):
    """A network, and the number of steps that made it."""

    network: Network
    steps: int


class Learner:
    """A network's weights, and then any `others`, as tensors that can be trained."""

    def __init__(self, start: Network, device: str, others: Sequence[Floats] = ()) -> None:
        try:
            self.device = torch.device(device)
            self.weights = [
                torch.tensor(w, device=self.device, requires_grad=True) for w in (*start, *others)
            ]
        except (RuntimeError, AssertionError, ImportError):
            raise InputError(f'torch cannot use the device "{device}" here. Try "cpu".') from None

    def __call__(self, vectors: Tensor) -> Tensor:
        hidden, hidden_bias, output, output_bias = self.weights[:4]
        return torch.addmm(output_bias, torch.addmm(hidden_bias, vectors, hidden).relu_(), output)

    def tensor(self, array: NDArray[Any]) -> Tensor:
        """Put an array on the device."""
        return torch.as_tensor(array, device=self.device)

    def network(self) -> Network:
        """A copy of the weights as they are now."""
        network = Network(*(w.detach().cpu().numpy().copy() for w in self.weights[:4]))
        if not all(np.isfinite(weights).all() for weights in network):
            raise ConvergenceError("Training diverged. Check the vectors for extreme values.")
        return network

    def descend(
        self, loss: Callable[[], Tensor], schedule: Schedule, quality: Quality | None, label: str
    ) -> Trained:
        """Minimise `loss`, which draws a new batch each time it is called.

        `quality` is checked eight times; the best network is kept, and four checks with no gain
        end the training.
        """
        adam = torch.optim.AdamW if schedule.decoupled else torch.optim.Adam
        optimiser = adam(self.weights, lr=schedule.rate, weight_decay=schedule.weight_decay)
        checks = {-(-schedule.steps * (check + 1) // _CHECKS) for check in range(_CHECKS)}
        best, best_quality, waited = None, -np.inf, 0
        for step in track(range(schedule.steps), label):
            if schedule.decay:
                optimiser.param_groups[0]["lr"] = schedule.rate * (1 - step / schedule.steps)
            optimiser.zero_grad()
            loss().backward()
            optimiser.step()
            if quality is None or step + 1 not in checks:
                continue
            if (now := quality(network := self.network())) >= best_quality:
                best, best_quality, waited = Trained(network, step + 1), now, 0
            elif (waited := waited + 1) == _PATIENCE:
                break
        return best or Trained(self.network(), schedule.steps)

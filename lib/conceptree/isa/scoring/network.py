"""The two-layer network, in NumPy: torch is needed only to train it."""

from typing import NamedTuple, Self

import numpy as np

from conceptree.isa.vectors.base import Floats


class Network(NamedTuple):
    """The paper's f: a ReLU layer, then a linear one."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    @classmethod
    def random(cls, inputs: int, width: int, outputs: int, rng: np.random.Generator) -> Self:
        """Draw weights as `torch.nn.Linear` does, but the same on every device."""

        def draw(fan_in: int, *shape: int) -> Floats:
            return (rng.uniform(-1, 1, shape) / np.sqrt(fan_in)).astype(np.float32)

        first = draw(inputs, inputs, width), draw(inputs, width)
        return cls(*first, draw(width, width, outputs), draw(width, outputs))

    def __call__(self, vectors: Floats) -> Floats:
        hidden = np.maximum(vectors @ self.hidden + self.hidden_bias, 0)
        return hidden @ self.output + self.output_bias

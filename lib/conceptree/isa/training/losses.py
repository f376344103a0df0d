"""The paper's losses. Row i of `left` and of `right` is the batch's pair i."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize, relu

ALPHA = 0.7
"""The cosine distance beyond which a negative costs nothing."""
MARGIN = 0.6
_ROWS = 64


def dcos(a: Tensor, b: Tensor) -> Tensor:
    """Cosine distance."""
    return 1 - (normalize(a, dim=-1) * normalize(b, dim=-1)).sum(dim=-1)


def positive_loss(left: Tensor, right: Tensor) -> Tensor:
    """L_p (Sato et al., eq. 1)."""
    return relu(dcos(left, right) - (ALPHA - MARGIN))


def negative_loss(word: Tensor, negative: Tensor) -> Tensor:
    """L_n (eq. 2)."""
    return relu(ALPHA - dcos(word, negative))


@torch.no_grad()
def hardest_negatives(words: Tensor, pairs: Tensor, masked: Tensor | None = None) -> Tensor:
    """The t of eq. 3: for each pair, the word of another pair with the largest L_n to both.

    `words` are the batch's distinct words, which `pairs` and the result count from 0. A pair's
    own word can be its negative if another pair has it too. `masked` (pairs by words) rules
    words out, and a pair that is left with none gets -1.
    """
    words = normalize(words, dim=-1)
    columns = words.T.contiguous()
    repeated = torch.bincount(pairs.flatten(), minlength=len(words)) > 1
    chosen = []
    # A few rows at a time stay in the processor's cache.
    for start in range(0, len(pairs), _ROWS):
        own = pairs[start : start + _ROWS]
        # L_n is max(cosine, 1 - ALPHA) less a constant.
        left, right = (words[own.T.flatten()] @ columns).clamp_(min=1 - ALPHA).chunk(2)
        cost = left.add_(right)
        cost.scatter_(1, own, cost.gather(1, own) * repeated[own])
        if masked is not None:
            cost.masked_fill_(masked[start : start + _ROWS], 0)
        chosen.append(_best_above_zero(cost))
    return torch.cat(chosen)


def _best_above_zero(cost: Tensor) -> Tensor:
    # On a processor NumPy's argmax is several times faster than torch's.
    on_cpu = cost.device.type == "cpu"
    best = torch.from_numpy(cost.numpy().argmax(axis=1)) if on_cpu else cost.argmax(dim=1)
    return best.where(cost.gather(1, best[:, None])[:, 0] > 0, -1)


def ranked_list(left: Tensor, right: Tensor, t: Tensor, has_negative: Tensor) -> Tensor:
    """L_angle (eq. 3), given each pair's negative."""
    apart = negative_loss(left, t) + negative_loss(right, t)
    return (2 * positive_loss(left, right) + apart * has_negative).sum()


def triplet(left: Tensor, right: Tensor, t: Tensor, has_negative: Tensor) -> Tensor:
    """Each word must be nearer to its partner than to the same negative, by `MARGIN`."""
    reach = MARGIN + dcos(left, right)
    return ((relu(reach - dcos(left, t)) + relu(reach - dcos(right, t))) * has_negative).sum()


def n_pair(left: Tensor, right: Tensor, *_: Tensor) -> Tensor:
    """A softmax of each left word's cosines with all the right words, which are its negatives."""
    cosines = normalize(left, dim=-1) @ normalize(right, dim=-1).T
    return cross_entropy(cosines, torch.arange(len(left), device=left.device), reduction="sum")


def norm_loss(hyponyms: Tensor, hypernyms: Tensor) -> Tensor:
    """L_norm (eqs. 4 and 5)."""
    below, above = hyponyms.norm(dim=-1), hypernyms.norm(dim=-1)
    return -((below - above) / (below + above).clamp(min=1e-12)).sum()


ANGLE_LOSSES: dict[str, Callable[..., Tensor]] = {
    "ranked-list": ranked_list,
    "triplet": triplet,
    "n-pair": n_pair,
}


def total_loss(
    words: Tensor,
    pairs: Tensor,
    is_hypernymy: Tensor,
    negatives: Tensor,
    angle: str = "ranked-list",
) -> Tensor:
    """L (eq. 6): angles for every pair, and norms for those that are not synonyms."""
    left, right, t = (words.index_select(0, rows) for rows in (*pairs.T, negatives.clamp(min=0)))
    by_norm = norm_loss(left[is_hypernymy], right[is_hypernymy])
    return ANGLE_LOSSES[angle](left, right, t, negatives >= 0) + by_norm

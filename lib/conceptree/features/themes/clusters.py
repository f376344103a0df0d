"""Group passages into clusters, and clusters into larger ones."""

import warnings
from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse

from conceptree.features.embedders.ppmi import unit_vectors

NEIGHBOURS = 15
GROUPS = 400
"""So many small groups are the leaves of the tree."""
DRAFTS = 8
"""So many quick clusterings from other starts vote, which evens out the luck of any one."""


def indicator(labels: np.ndarray, weights: np.ndarray) -> sparse.csr_array:
    """Return a row for each label, which holds the weights of the points that bear it."""
    return sparse.csr_array((weights.astype(np.float32), (labels, np.arange(len(labels)))))


def neighbours(points: np.ndarray) -> sparse.csr_array:
    """Return the matrix that averages each point with those nearest to it."""
    k = int(np.clip(len(points) // 20, 2, NEIGHBOURS))
    blocks = (points[start : start + 1000] @ points.T for start in range(0, len(points), 1000))
    nearest = np.concatenate([np.argpartition(block, -k)[:, -k:].copy() for block in blocks])
    shares = np.full(nearest.size, 1 / k, dtype=np.float32)
    starts = np.arange(0, nearest.size + 1, k)
    return sparse.csr_array((shares, nearest.ravel(), starts), shape=(len(points),) * 2)


def groupings(
    points: np.ndarray, total: float, seed: int | None
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield a careful grouping, then the drafts: each point's group, and a place for each group.

    A group's place says where two steps from neighbour to neighbour lead from it. So groups are
    close if passages link them, as they do "pizza" and "sushi". Their own centres count a little,
    and decide between groups that nothing links. `total` is the weight of all the points.
    """
    from sklearn.cluster import KMeans

    near, random = neighbours(points), np.random.RandomState(seed)
    smoothed, linked = unit_vectors(near @ (near @ points)), near + near.T
    most = min(max(2, int(total) // 5), len(np.unique(smoothed.round(4), axis=0)))
    careful = KMeans(min(GROUPS, most), n_init=1, max_iter=10, random_state=random)
    quick = KMeans(min(GROUPS // 2, most), init="random", n_init=1, max_iter=5, random_state=random)
    for method in (careful, *[quick] * DRAFTS):
        with warnings.catch_warnings(action="ignore"):  # It is no harm if a group stays empty.
            groups = np.unique(method.fit_predict(smoothed), return_inverse=True)[1]
        inside = indicator(groups, np.ones(len(groups)))
        links = (inside @ linked @ inside.T).toarray().astype(float)
        steps = links / links.sum(axis=1, keepdims=True)
        yield groups, np.hstack([np.sqrt(steps @ steps), unit_vectors(inside @ points) / 3])


Cost = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""From some centres' dot products, squared lengths and sizes, to a cost for each pair."""


def ward(products: np.ndarray, squares: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The variance that a merge would add (Ward 1963)."""
    distances = squares[:, None] + squares - 2 * products
    return distances / (1 / sizes[:, None] + 1 / sizes)


def unlikeness(products: np.ndarray, squares: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """One less the cosine of two centres."""
    return 1 - products / np.sqrt(np.outer(squares, squares)).clip(1e-12)


def disagreement(products: np.ndarray, squares: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """For centres that hold votes, the share of the drafts that keep two clusters apart."""
    return 1 - products


def merges(
    centres: np.ndarray, sizes: np.ndarray, cost: Cost
) -> Iterator[tuple[np.ndarray, float]]:
    """Merge the cheapest pair again and again. Yield the labels, and what the next merge costs.

    SciPy's `linkage` does this for points of equal size only.
    """
    products, sizes = centres.astype(float) @ centres.T, sizes.astype(float)
    labels = np.arange(len(centres))
    while len(sizes) > 1:
        costs = cost(products, products.diagonal(), sizes)
        np.fill_diagonal(costs, np.inf)
        first, second = sorted(divmod(int(costs.argmin()), len(sizes)))
        yield labels, float(costs[first, second])
        shares = sizes[[first, second]] / (sizes[first] + sizes[second])
        products[first] = shares @ products[[first, second]]
        products[:, first] = products[:, [first, second]] @ shares
        sizes[first] += sizes[second]
        products, sizes = (
            np.delete(np.delete(products, second, 0), second, 1),
            np.delete(sizes, second),
        )
        labels = np.where(labels == second, first, labels - (labels > second))
    yield labels, np.inf

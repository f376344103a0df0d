"""The paper's method on a real Dask cluster of two worker processes."""

import numpy as np
import pytest
from joblib import parallel_config

import planted
from conceptree import FeatureHierarchy
from conceptree.features import classifiers

distributed = pytest.importorskip("distributed")


def test_the_tree_is_the_same_and_the_embedding_is_sent_once(monkeypatch):
    texts = planted.corpus()[0]
    monkeypatch.setattr(classifiers, "BLOCK_CELLS", 960 * 64)
    alone = FeatureHierarchy("paper", n_components=23).fit(texts)
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        sent, scatter = [], client.scatter
        monkeypatch.setattr(client, "scatter", lambda x, **k: sent.append(x) or scatter(x, **k))
        with parallel_config("dask"):
            spread = FeatureHierarchy("paper", n_components=23, n_jobs=2).fit(texts)
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert planted.shape(spread) == planted.shape(alone)
    np.testing.assert_allclose(spread.scores_, alone.scores_, atol=1e-3)
    assert min(tasks.values()) > 0
    # With an intercept's column for the words and for the clusters, and then for the domains.
    assert [x.shape for x in sent if isinstance(x, np.ndarray)] == [(960, 24), (960, 24), (960, 23)]

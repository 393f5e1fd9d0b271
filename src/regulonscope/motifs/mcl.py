"""Markov clustering (van Dongen 2000) of a weighted, undirected graph."""

from contextlib import redirect_stderr
from io import StringIO
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, diags
from scipy.sparse.csgraph import connected_components

from regulonscope.core.arrays import Floats, Ints, groups_of

# Up to this many nodes, dense arithmetic beats the library's sparse bookkeeping.
_DENSE_NODES = 500


def cluster(
    node_count: int, first: Ints, second: Ints, weight: Floats, inflation: float
) -> list[Ints]:
    """Partition the nodes. Clusters are sorted, and come in the order of their lowest nodes.

    Each edge is given once, in either direction, with a positive weight. A node's loop weighs as
    much as its best edge, as in van Dongen's `mcl`, so the weights' unit does not matter.
    """
    if node_count == 0:
        return []
    edges = csr_matrix((weight, (first, second)), shape=(node_count, node_count), dtype=np.float64)
    graph = edges.maximum(edges.T)
    graph = csr_matrix(graph + diags(graph.max(axis=0).toarray().ravel()))
    clusters = []
    for nodes in groups_of(connected_components(graph, directed=False)[1]):
        if len(nodes) <= 2:
            clusters.append(nodes)
        else:
            labels = _cluster_component(graph[nodes][:, nodes], inflation)
            clusters += [nodes[members] for members in groups_of(labels)]
    return sorted(clusters, key=lambda nodes: nodes[0])


def _cluster_component(graph: Any, inflation: float) -> Any:
    """A label per node. One that flows to two clusters joins that which gets more of it."""
    # On import it loads scikit-learn, which takes a second, and complains that it cannot draw.
    with redirect_stderr(StringIO()):
        import markov_clustering

    matrix = graph.toarray() if graph.shape[0] <= _DENSE_NODES else graph
    flow = csr_matrix(markov_clustering.run_mcl(matrix, inflation=inflation, loop_value=0))
    attractor = np.asarray(flow.argmax(axis=0)).ravel()
    nodes = np.arange(len(attractor))
    links = csr_matrix((np.ones(len(nodes)), (nodes, attractor)), shape=flow.shape)
    return connected_components(links, directed=False)[1]

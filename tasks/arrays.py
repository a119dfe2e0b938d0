"""Array types, and small operations on dense and sparse arrays, that several stages share."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

ROWS_PER_BLOCK = 256
DENSE_ENTRIES = 500_000


def day_blocks(rows: Ints, days: Ints) -> Iterator[tuple[int, Ints]]:
    """Yield the rows in blocks of bounded size, each from a single day."""
    for day in np.unique(days[rows]):
        on_day = rows[days[rows] == day]
        for start in range(0, len(on_day), ROWS_PER_BLOCK):
            yield int(day), on_day[start : start + ROWS_PER_BLOCK]


def entry_rows(matrix: csr_array) -> Ints:
    """Return the row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def unit_rows(matrix: csr_array) -> csr_array:
    """Scale each row to length one, in place. Empty rows stay empty."""
    rows = entry_rows(matrix)
    matrix.data /= np.sqrt(np.bincount(rows, matrix.data**2), dtype=matrix.dtype)[rows]
    return matrix


def pruned(matrix: csr_array, least: float) -> csr_array:
    """Return a copy without the entries that are under `least`."""
    kept = np.flatnonzero(matrix.data >= least)
    starts = np.searchsorted(kept, matrix.indptr).astype(np.int32)
    return csr_array((matrix.data[kept], matrix.indices[kept].astype(np.int32), starts), matrix.shape)


def ranks(groups: Ints, scores: Floats) -> Ints:
    """Return each item's place in its group, from 0 for the highest score. Ties keep their order."""
    order = np.lexsort((-scores, groups))
    places = np.empty(len(order), np.intp)
    places[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return places


def distinct_pairs(one: Ints, other: Ints, size: int) -> tuple[Ints, Ints, Ints]:
    """Return the distinct pairs among these, in order and with the lower row first, and which of them each one is."""
    keys, places = np.unique(np.minimum(one, other) * size + np.maximum(one, other), return_inverse=True)
    left, right = np.divmod(keys, size)
    return left, right, places


def pair_dots(matrix: csr_array, left: Ints, right: Ints) -> Floats:
    """Return the dot product of each pair of rows.

    A few left rows at a time are spread out densely, which is far quicker than merging two sparse rows.
    """
    dots = np.zeros(len(left), matrix.dtype)
    order = np.argsort(left, kind="stable")
    distinct, owners = np.unique(left[order], return_inverse=True)
    # A slot for each column that the block uses; slot 0 stays empty, for all the others.
    slots = np.zeros(matrix.shape[1], np.int32)
    step = 1 + int((DENSE_ENTRIES * matrix.shape[0] / max(matrix.nnz, matrix.shape[0], 1)) ** 0.5)
    for start in range(0, len(distinct), step):
        pairs = slice(*np.searchsorted(owners, [start, start + step]))
        block, others = matrix[distinct[start : start + step]], matrix[right[order[pairs]]]
        slots[block.indices] = np.arange(block.nnz) + 1
        dense = np.zeros((block.shape[0], block.nnz + 1), matrix.dtype)
        dense[entry_rows(block), slots[block.indices]] = block.data
        places = slots.take(others.indices)
        places += np.repeat((owners[pairs] - start).astype(np.int32) * dense.shape[1], np.diff(others.indptr))
        aimed = csr_array((others.data, places, others.indptr), (others.shape[0], dense.size))
        dots[order[pairs]] = aimed @ dense.ravel()
        slots[block.indices] = 0
    return dots


def cosines(vectors: csr_array, rows: Ints, others: Ints) -> Floats:
    """Return the dense table of dot products between some rows and some others."""
    block = vectors[rows]
    used = np.flatnonzero(np.bincount(block.indices))
    return np.ascontiguousarray((vectors[others][:, used] @ block[:, used].T.toarray(order="C")).T)

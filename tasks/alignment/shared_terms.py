"""The words that explain a triplet."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from triptych.tasks.alignment.arrays import Flags, Ints, entry_rows

MOST_TERMS = 8
TRIPLETS_PER_BLOCK = 4096


def shared_terms(stories: csr_array, members: Ints, vocabulary: pa.Array, telling: Flags) -> pa.ChunkedArray:
    """List, for each triplet, the telling words that all three articles use, weightiest first."""
    chunks = []
    for start in range(0, len(members), TRIPLETS_PER_BLOCK):
        first, second, third = members[start : start + TRIPLETS_PER_BLOCK].T
        shared = stories[first].multiply(stories[second]).multiply(stories[third])
        shared.data *= telling[shared.indices]
        shared.eliminate_zeros()
        ranked = vocabulary.take(shared.indices[np.lexsort((-shared.data, entry_rows(shared)))])
        chunks.append(pc.list_slice(pa.ListArray.from_arrays(shared.indptr, ranked), 0, MOST_TERMS))
    return pa.chunked_array(chunks, pa.list_(pa.string()))

"""Arrays that a kernel fills without knowing how long they will get."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from regulonscope.core.kernels import kernel


@kernel
def with_room(rows: NDArray[Any], needed: int) -> NDArray[Any]:
    """`rows` itself if it has that many, or else a longer array that starts with them."""
    if needed <= len(rows):
        return rows
    longer = np.empty((2 * needed, *rows.shape[1:]), rows.dtype)
    for at in range(rows.size):
        longer.flat[at] = rows.flat[at]
    return longer

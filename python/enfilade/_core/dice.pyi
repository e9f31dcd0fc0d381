import numpy as np
from numpy.typing import NDArray

def sample(weights: list[float], count: int, seed: int) -> NDArray[np.int64]: ...

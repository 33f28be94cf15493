"""What a camera delivers."""

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
"""Upright BGR pixels."""

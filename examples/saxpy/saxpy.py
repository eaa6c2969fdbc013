"""The entry of saxpy.c, on NumPy's arrays."""

import numpy as np
import oclkit

device, x, y = oclkit.Device(), np.ones(1000, np.float32), np.full(1000, 2, np.float32)
oclkit.Module.compile(device, ["saxpy.c"]).saxpy(device, 1000, 3.0, x, y)
print(y[-1])

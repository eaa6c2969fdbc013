"""A plate with one hot edge, relaxed on a device and checked against NumPy."""

import sys
from pathlib import Path

import numpy as np
import oclkit

device = oclkit.Device()
kernels = oclkit.Module.compile(device, [Path(__file__).with_name("heat.c")])

ny, nx, steps = 200, 300, 100
plate = np.zeros((ny, nx))
plate[0] = 100
old, new, change = oclkit.Buffer(device, plate), oclkit.Buffer(device, plate), oclkit.Buffer.zeros(device, (), float)
for _ in range(steps):
    change.fill(0)
    kernels.relax(device, (range(1, nx - 1), range(1, ny - 1)), ny, nx, old, new, change=change)
    old, new = new, old

for _ in range(steps):
    plate[1:-1, 1:-1] = (plate[:-2, 1:-1] + plate[2:, 1:-1] + plate[1:-1, :-2] + plate[1:-1, 2:]) / 4

same = np.array_equal(old.read(), plate)
print(f"last change {change.read():.4f} on {device.name}:", "same as the host" if same else "DIFFERS from the host")
sys.exit(not same)

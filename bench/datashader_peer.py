"""The density workload in Datashader: the same points, counted and coloured on a log scale.

Usage: datashader_peer.py COUNT BUDGET_MS PICTURE. It prints what native/main.c would.
"""
import json
import statistics
import sys
import time

import datashader
import numpy
import pandas
from datashader import transfer_functions
from datashader.colors import viridis

WIDTH, HEIGHT = 1280, 720
count, budget, picture = int(sys.argv[1]), float(sys.argv[2]), sys.argv[3]


def uniform(column):
    bits = numpy.arange(count, dtype=numpy.uint32) * 16 + (column + 1)
    bits = (bits ^ (bits >> 16)) * numpy.uint32(0x7FEB352D)
    bits = (bits ^ (bits >> 15)) * numpy.uint32(0x846CA68B)
    return (bits ^ (bits >> 16)) / 2**32


def heap(first, side):
    return (sum(uniform(first + 2 * i) for i in range(3)) * (side / 3)).astype(numpy.float32)


def now():
    return time.perf_counter() * 1000


x, y = heap(0, WIDTH), heap(1, HEIGHT)
began = now()
points = pandas.DataFrame({"x": x, "y": y})
canvas = datashader.Canvas(WIDTH, HEIGHT, x_range=(0, WIDTH), y_range=(0, HEIGHT))
setup = now() - began
times = []
while len(times) < 4 or sum(times[1:]) < budget:  # the first frame compiles it
    began = now()
    image = transfer_functions.shade(canvas.points(points, "x", "y"), cmap=viridis, how="log")
    times.append(now() - began)
image.data.tofile(picture)
median = statistics.median(times[1:])
print(json.dumps({"median": median, "worst": max(times[1:]), "script": median, "setup": setup,
                  "first": times[0], "frames": len(times) - 1}))

format: 1
name: scale
description: >-
  Exact and approximate search from a million rows to a hundred million, with the data on the
  device and streamed through 8 GiB of it. In 96 dimensions, one Java array ends at 22 million rows.
  The largest size needs a heap of 48 GB.
forks: 1
timeout: 600s
sweeps:
  - {case: kept, algorithm: brute-force, backend: gpu, data: manifold, n: [1e6, 3e6, 1e7, 2e7, 2.5e7, 5e7, 1e8], queries: 1e4, dim: 96, k: 10, quick: {n: [1e4, 3e4], queries: 100}}
  - {case: streamed, algorithm: brute-force, backend: gpu, data: manifold, n: [1e7, 2.5e7, 5e7, 1e8], queries: 1e4, dim: 96, k: 10, params: {device-memory: 8g}, quick: {n: [1e4, 3e4], queries: 100, params: {device-memory: 8m}}}
  - {case: ivf, algorithm: ivf, backend: gpu, data: manifold, n: [1e6, 1e7, 2.5e7, 1e8], queries: 1e4, dim: 96, k: 10, params: {recall: 0.95}, quick: {n: [1e4, 3e4], queries: 100}}

format: 1
name: hard-data
description: >-
  Every kNN index on data with tight clusters, uneven scales, many copies or sharp peaks, beside
  uniform data. The approximate ones are tuned to a recall of 0.95, except for shifted sorting.
forks: 1
timeout: 120s
sweeps:
  - {case: exact, algorithm: [brute-force, brute-force-merge], backend: gpu, data: [uniform, tight, stepped, heavy, galaxy], n: 1e6, queries: 1e4, dim: 128, k: 10, quick: {n: 1e4, queries: 100}}
  - {case: approximate, algorithm: [ivf, graph, permutation], backend: gpu, data: [uniform, tight, stepped, heavy, galaxy], n: 2e5, queries: 2000, dim: 128, k: 10, params: {recall: 0.95}, quick: {n: 5000, queries: 100, dim: 32}}
  - {case: spatial, algorithm: [kd-tree, r-tree, shifted-sort], backend: gpu, data: [uniform, tight, stepped, heavy, galaxy], n: 2e6, queries: 2e6, dim: 3, k: 8, quick: {n: 1e4, queries: 5000}}

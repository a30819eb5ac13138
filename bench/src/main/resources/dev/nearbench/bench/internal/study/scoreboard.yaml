format: 1
name: scoreboard
description: >-
  The fixed workloads behind the project's headline figures. Each is read from its resident scope,
  but stream-100m, brute-one and graph-one-r95 end to end. The cases of 100 million rows need a heap of 48 GB.
  The last two cases set rivals beside our methods on the same workloads.
forks: 3
timeout: 600s
sweeps:
  - {case: brute-k10, algorithm: brute-force, backend: [cuda, opencl], n: 1e6, queries: 1e4, dim: 128, k: 10, quick: {n: 1e4, queries: 100}}
  - {case: brute-k100, algorithm: brute-force, backend: cuda, n: 1e6, queries: 1e4, dim: 128, k: 100, quick: {n: 1e4, queries: 100}}
  - {case: brute-k1000, algorithm: brute-force, backend: cuda, n: 1e6, queries: 1e4, dim: 128, k: 1000, quick: {n: 1e4, queries: 100}}
  - {case: brute-d960, algorithm: brute-force, backend: cuda, n: 250000, queries: 1e4, dim: 960, k: 10, quick: {n: 1e4, queries: 100}}
  - {case: brute-ip, algorithm: brute-force, backend: cuda, n: 1e6, queries: 1e4, dim: 128, k: 10, metric: ip, quick: {n: 1e4, queries: 100}}
  - {case: brute-merge, algorithm: brute-force-merge, backend: cuda, n: 1e6, queries: 1e4, dim: 128, k: 100, quick: {n: 1e4, queries: 100}}
  - {case: ivf-128-r95, algorithm: ivf, backend: [cuda, opencl], data: manifold, n: 1e6, queries: 1e4, dim: 128, k: 10, params: {recall: 0.95}, quick: {n: 1e4, queries: 100}}
  - {case: ivf-128-r99, algorithm: ivf, backend: cuda, data: manifold, n: 1e6, queries: 1e4, dim: 128, k: 10, params: {recall: 0.99}, quick: {n: 1e4, queries: 100}}
  - {case: ivf-768-r95, algorithm: ivf, backend: cuda, data: manifold, n: 1e6, queries: 1e4, dim: 768, k: 10, params: {recall: 0.95}, quick: {n: 1e4, queries: 100}}
  - {case: ivf-10m-r95, algorithm: ivf, backend: cuda, data: manifold, n: 1e7, queries: 1e4, dim: 96, k: 10, params: {recall: 0.95}, quick: {n: 1e4, queries: 100}}
  - {case: ivf-10m-r99, algorithm: ivf, backend: cuda, data: manifold, n: 1e7, queries: 1e4, dim: 96, k: 10, params: {recall: 0.99}, quick: {n: 1e4, queries: 100}}
  - {case: graph-128-r95, algorithm: graph, backend: [cuda, opencl], data: manifold, n: 1e6, queries: 1e4, dim: 128, k: 10, params: {recall: 0.95}, quick: {n: 5000, queries: 100}}
  - {case: graph-768-r95, algorithm: graph, backend: cuda, data: manifold, n: 1e6, queries: 1e4, dim: 768, k: 10, params: {recall: 0.95}, quick: {n: 5000, queries: 100}}
  - {case: graph-10m-r95, algorithm: graph, backend: cuda, data: manifold, n: 1e7, queries: 1e4, dim: 96, k: 10, params: {recall: 0.95}, quick: {n: 5000, queries: 100}}
  - {case: graph-one-r95, algorithm: graph, backend: cuda, data: manifold, n: 1e6, queries: 1000, batch: 1, dim: 128, k: 10, params: {recall: 0.95}, quick: {n: 5000, queries: 100}}
  - {case: kmeans-10m, algorithm: kmeans, backend: cuda, data: manifold, n: 1e7, dim: 128, params: {clusters: 20000, iterations: 10}, quick: {n: 1e4, params: {clusters: 50}}}
  - {case: brute-few, algorithm: brute-force, backend: cuda, n: 1024, queries: 1e6, dim: 128, k: 1, quick: {queries: 5000}}
  - {case: brute-tight, algorithm: brute-force, backend: cuda, data: tight, n: 1e6, queries: 1e4, dim: 128, k: 10, quick: {n: 1e4, queries: 100}}
  - {case: brute-stepped, algorithm: brute-force, backend: cuda, data: stepped, n: 1e6, queries: 1e4, dim: 128, k: 10, quick: {n: 1e4, queries: 100}}
  - {case: brute-heavy, algorithm: brute-force, backend: cuda, data: heavy, n: 1e6, queries: 1e4, dim: 128, k: 10, quick: {n: 1e4, queries: 100}}
  - {case: brute-one, algorithm: brute-force, backend: cuda, n: 1e6, queries: 1000, batch: 1, dim: 128, k: 10, quick: {n: 1e4, queries: 100}}
  - {case: brute-radius, algorithm: brute-force-radius, backend: cuda, data: manifold, n: 1e6, queries: 1e4, dim: 128, params: {result: counts}, quick: {n: 1e4, queries: 100}}
  - {case: galaxy-kd, algorithm: kd-tree, backend: cuda, data: galaxy, n: 1e7, queries: 1e7, dim: 3, k: 8, quick: {n: 1e4, queries: 5000}}
  - {case: galaxy-join, algorithm: r-tree, backend: cuda, data: galaxy, n: 1e7, queries: 1e7, dim: 3, k: 8, quick: {n: 1e4, queries: 5000}}
  - {case: radix-10m, algorithm: radix-sort, backend: cuda, n: 1e7, params: {keys: float}, quick: {n: 1e5}}
  - {case: brute-100m, algorithm: brute-force, backend: cuda, data: manifold, n: 1e8, queries: 1e4, dim: 96, k: 10, quick: {n: 1e4, queries: 100}}
  - {case: stream-100m, algorithm: brute-force, backend: cuda, data: manifold, n: 1e8, queries: 1e4, dim: 96, k: 10, params: {device-memory: 8g}, quick: {n: 3e4, queries: 100, params: {device-memory: 8m}}}
  - {case: ivf-100m-r95, algorithm: ivf, backend: cuda, data: manifold, n: 1e8, queries: 1e4, dim: 96, k: 10, params: {recall: 0.95}, quick: {n: 1e4, queries: 100}}
  - {case: radix-sort, algorithm: radix-sort, backend: cuda, n: 2^26, params: {keys: float}, quick: {n: 1e5}}
  - {case: merge-sort, algorithm: merge-sort, backend: cuda, n: 2^26, params: {keys: float}, quick: {n: 1e5}}
  - {case: quicksort, algorithm: quicksort, backend: cuda, n: 2^26, params: {keys: float}, quick: {n: 1e5}}
  - {case: array-lookup, algorithm: search-array, backend: cuda, n: 2^26, queries: 2^24, params: {batches: 0}, quick: {n: 1e5, queries: 1e4}}
  - {case: array-insert, algorithm: search-array, backend: cuda, n: 2^26, queries: 2^16, params: {batch: 2^20, batches: 1}, quick: {n: 1e5, params: {batch: 2^10}}}
  - {case: tree-insert, algorithm: search-tree, backend: cuda, n: 2^26, queries: 2^24, params: {batch: 2^16, batches: 64}, quick: {n: 1e5, queries: 1e4, params: {batch: 2^8}}}
  - {case: tree-lookup, algorithm: search-tree, backend: cuda, n: 2^26, queries: 2^24, params: {batch: 2^16, batches: 64}, quick: {n: 1e5, queries: 1e4, params: {batch: 2^8}}}
  - {case: kd-build, algorithm: kd-tree, backend: cuda, n: 1e7, queries: 1e7, dim: 3, k: 8, quick: {n: 1e4, queries: 5000}}
  - {case: kd-k8, algorithm: kd-tree, backend: cuda, n: 1e7, queries: 1e7, dim: 3, k: 8, quick: {n: 1e4, queries: 5000}}
  - {case: join-k8, algorithm: r-tree, backend: cuda, n: 1e7, queries: 1e7, dim: 3, k: 8, quick: {n: 1e4, queries: 5000}}
  - {case: join-k50, algorithm: r-tree, backend: cuda, n: 1e7, queries: 1e7, dim: 3, k: 50, quick: {n: 1e4, queries: 5000}}
  - {case: shifted-k50, algorithm: shifted-sort, backend: cuda, n: 1e6, queries: 1e6, dim: 3, k: 50, quick: {n: 1e4, queries: 5000}}
  - {case: permutation-l2, algorithm: permutation, backend: cuda, n: 1e6, dim: 128, params: {pivots: 1024, prefix: 32, candidates: auto}, quick: {n: 5000, queries: 100}}
  - {case: permutation-l1, algorithm: permutation, backend: cuda, n: 1e6, dim: 128, metric: l1, params: {pivots: 1024, prefix: 32, candidates: auto}, quick: {n: 5000, queries: 100}}
  - {case: peaks-gaussian, algorithm: density-peaks, backend: cuda, n: 1e5, dim: 2, params: {kernel: gaussian, cutoff: 0.08, clusters: 10}, quick: {n: 5000}}
  - {case: peaks-10m, algorithm: density-peaks, backend: cuda, n: 1e7, dim: 2, params: {kernel: cutoff, cutoff: 0.001, clusters: 10}, quick: {n: 1e5}}
  - {case: rivals, algorithm: pytorch, backend: cuda, n: 1e6, queries: 1e4, dim: 128, k: 10, quick: {n: 1e4, queries: 100}}
  - {case: rivals, algorithm: [brute-force, pytorch-half], backend: cuda, n: 1e6, queries: 1e4, dim: 128, k: [10, 1000], quick: {n: 1e4, queries: 100}}
  - {case: rivals, algorithm: [kd-tree, r-tree, cupy-kdtree], backend: cuda, n: 1e7, queries: 1e7, dim: 3, k: 8, quick: {n: 1e4, queries: 5000}}
  - {case: rivals, algorithm: [radix-sort, merge-sort, cub-radix-sort, cub-merge-sort], backend: cuda, n: 2^26, params: {keys: float}, quick: {n: 1e5}}
  - {case: approximate-rivals, algorithm: brute-force, backend: cuda, data: manifold, n: 1e6, queries: 1e4, dim: 128, k: 10, quick: {n: 5000, queries: 100}}
  - {case: approximate-rivals, algorithm: [ivf, graph], backend: cuda, data: manifold, n: 1e6, queries: 1e4, dim: 128, k: 10, params: {recall: 0.95}, quick: {n: 5000, queries: 100}}
  - {case: approximate-rivals, algorithm: [faiss-hnsw, faiss-ivfpq], backend: cpu-parallel, data: manifold, n: 1e6, queries: 1e4, dim: 128, k: 10, params: {recall: 0.95}, quick: {n: 5000, queries: 100}}

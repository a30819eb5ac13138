format: 1
name: standard
description: >-
  A fixed suite for comparing machines, whose searches, sorts and clustering run on the GPU, on all the CPU's
  cores and on one core. The large cases, for the GPU alone, are long enough to tell fast cards apart.
forks: 2
timeout: 120s
jmh: -wi 0 -i 3 -r 100ms
sweeps:
  - {case: vectors, algorithm: brute-force, backend: [gpu, cpu-parallel, cpu-serial], n: 5e5, queries: 1000, dim: 128, quick: {n: 1e4, queries: 100}}
  - {case: cloud, algorithm: kd-tree, backend: [gpu, cpu-parallel, cpu-serial], n: 1e6, queries: 1e6, dim: 3, k: 8, quick: {n: 1e4, queries: 5000}}
  - {case: balls, algorithm: kd-tree-radius, backend: [gpu, cpu-parallel, cpu-serial], n: 1e6, queries: 2e5, dim: 3, k: 16, quick: {n: 1e4, queries: 5000}}
  - {case: embeddings, algorithm: [ivf, graph], backend: [gpu, cpu-parallel, cpu-serial], data: manifold, n: 5e4, queries: 1e4, dim: 64, params: {recall: 0.95}, quick: {n: 3000, queries: 100}}
  - {case: shifts, algorithm: shifted-sort, backend: [gpu, cpu-parallel, cpu-serial], n: 2e5, queries: 2e5, dim: 3, k: 8, quick: {n: 1e4, queries: 5000}}
  - {case: pivots, algorithm: permutation, backend: [gpu, cpu-parallel, cpu-serial], data: clusters, n: 1e5, queries: 1000, dim: 128, params: {candidates: auto}, quick: {n: 5000, queries: 100}}
  - {case: clustering, algorithm: density-peaks, backend: [gpu, cpu-parallel, cpu-serial], n: 5e5, params: {kernel: cutoff, cutoff: 0.005, clusters: 10}, quick: {n: 2e4}}
  - {case: sort, algorithm: [radix-sort, merge-sort, quicksort], backend: [gpu, cpu-parallel, cpu-serial], n: 2^23, params: {keys: float}, quick: {n: 1e5}}
  - {case: keys, algorithm: search-tree, backend: [gpu, cpu-parallel, cpu-serial], n: 2^22, queries: 2^21, params: {batch: 2^16}, quick: {n: 1e5, queries: 1e4, params: {batch: 2^10}}}
  - {case: large-vectors, algorithm: brute-force, backend: gpu, n: 1e6, queries: 2e4, dim: 128, quick: {n: 2e4, queries: 100}}
  - {case: large-cloud, algorithm: r-tree, backend: gpu, n: 1e7, queries: 1e7, dim: 3, k: 8, quick: {n: 2e4, queries: 5000}}
  - {case: large-clustering, algorithm: density-peaks, backend: gpu, n: 5e6, params: {kernel: cutoff, cutoff: 0.002, clusters: 10}, quick: {n: 4e4}}
  - {case: large-sort, algorithm: merge-sort, backend: gpu, n: 2^26, params: {keys: float}, quick: {n: 2e5}}

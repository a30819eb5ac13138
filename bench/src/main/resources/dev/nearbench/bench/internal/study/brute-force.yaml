format: 1
name: brute-force
description: >-
  Exact kNN by truncated Merge Path selection (Shengren Li's dissertation). It stands beside our fused
  filter and, where they are installed, PyTorch and scikit-learn.
source: Shengren Li. Building Search Structures on the GPU. PhD dissertation, University of California, Davis.
ours: All sizes and data, the choice of rival, and the algorithm brute-force.
forks: 3
timeout: 120s
claims:
  - says: It is faster than other brute-force searches.
    reference: "it holds on an H200. Measured there: 1.5 (1.49–1.5) times as fast at n=1000000. The least recall is 1.0000; the claim states no 'recall' or 'distance-ratio', so it needs a recall of 0.95."
    case: size
    test: faster-at-largest
    phase: query
    of: {algorithm: brute-force-merge, backend: gpu}
    against: {algorithm: pytorch}
  - says: It handles inputs whose distance matrix is larger than the device's memory.
    reference: "it holds on an H200. Measured there: A matrix of 373 GiB was searched on a device with 140 GiB."
    case: beyond-memory
    test: beyond-memory
    of: {algorithm: brute-force-merge, backend: gpu}
sweeps:
  - case: size
    algorithm: [brute-force, brute-force-merge, pytorch, sklearn-brute]
    backend: [gpu, cpu-parallel]
    n: 1e4..1e6
    dim: 128
    quick: {n: [2000, 2e4], queries: 100}
  - case: dimension
    algorithm: [brute-force, brute-force-merge]
    backend: [gpu, cpu-parallel]
    n: 1e5
    dim: [8, 128, 512]
    quick: {n: 5000, queries: 100, dim: [8, 128], algorithm: brute-force}
  - case: neighbours
    algorithm: [brute-force, brute-force-merge]
    backend: [gpu, cpu-parallel]
    n: 1e5
    dim: 128
    k: [10, 100, 1000]
    quick: {n: 5000, queries: 100, k: [10, 100], algorithm: brute-force}
  - case: batch
    algorithm: brute-force
    backend: [gpu, cpu-parallel]
    n: 1e5
    queries: [1, 30, 1000]
    dim: 128
    quick: {n: 5000, queries: [1, 100]}
  - case: threads
    algorithm: brute-force
    backend: [cpu-parallel, cpu-serial]
    n: 1e5
    dim: 128
    threads: [2, 4, 8, 16]
    quick: {n: 5000, queries: 100, threads: [1, 2]}
  - case: beyond-memory
    algorithm: [brute-force, brute-force-merge]
    backend: gpu
    n: 1e6
    queries: 1e5
    dim: 32
    quick: {n: 1e4, queries: 200, params: {scratch: 1m}}

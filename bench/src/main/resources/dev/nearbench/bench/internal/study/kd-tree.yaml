format: 1
name: kd-tree
description: >-
  A balanced k-d tree from presorted axes, searched without a stack (K-d Tree on GPU, after Brown and
  Wald). It stands beside our tuned tree and, where it is installed, SciPy's.
source: K-d Tree on GPU, https://github.com/emoy-kim/KdTreeOnGPU; after Brown, Building a Balanced k-d Tree in O(kn log n) Time.
ours: All sizes and data, the tuned variant, and the reading of "efficient" as faster than all the CPU's cores.
forks: 3
timeout: 120s
claims:
  - says: Building on the GPU is efficient.
    reference: "it holds on an H200. Measured there: 26.1 (25–26.7) times as fast at n=1000000."
    case: size
    test: faster-at-largest
    phase: build
    of: {algorithm: kd-tree, variant: published, backend: gpu}
    against: {backend: cpu-parallel}
  - says: kNN search on the GPU is efficient.
    reference: "it holds on an H200. Measured there: 11.7 (10.9–11.9) times as fast at n=1000000, k=64; the least of 2 comparisons, which reach 24.8."
    case: [size, neighbours]
    test: faster-at-largest
    phase: query
    of: {algorithm: kd-tree, variant: published, backend: gpu}
    against: {backend: cpu-parallel}
  - says: Radius search on the GPU is efficient.
    reference: "it holds on an H200. Measured there: 8.59 (8.13–9.48) times as fast at n=1000000, k=64; the least of 2 comparisons, which reach 9.17."
    case: radius
    test: faster
    phase: query
    of: {variant: published, backend: gpu}
    against: {backend: cpu-parallel}
sweeps:
  - case: size
    algorithm: [kd-tree, scipy-kdtree]
    backend: [gpu, cpu-parallel]
    n: 1e4..1e6
    queries: 1e5
    k: 8
    params: {variant: [published, tuned]}
    quick: {n: [2000, 2e4], queries: 2000}
  - case: neighbours
    algorithm: kd-tree
    backend: [gpu, cpu-parallel]
    n: 1e6
    queries: 1e5
    k: [8, 64]
    params: {variant: [published, tuned]}
    quick: {n: 2e4, queries: 2000, k: [1, 8]}
  - case: radius
    algorithm: kd-tree-radius
    backend: [gpu, cpu-parallel]
    n: 1e6
    queries: 1e5
    k: [8, 64]
    params: {variant: [published, tuned]}
    quick: {n: 2e4, queries: 2000, k: 8}
  - case: shape
    algorithm: [kd-tree, brute-force]
    backend: [gpu, cpu-parallel]
    n: [1e3, 1e6]
    queries: 2000
    dim: [3, 12]
    k: 8
    quick: {n: [1e3, 2e4], queries: 200}
  - case: distribution
    algorithm: kd-tree
    backend: [gpu, cpu-parallel]
    data: [uniform, clusters, duplicates]
    n: 1e6
    queries: 1e5
    k: 8
    quick: {n: 2e4, queries: 2000, data: [uniform, clusters]}

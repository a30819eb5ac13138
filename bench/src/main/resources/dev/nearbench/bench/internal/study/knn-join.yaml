format: 1
name: knn-join
description: >-
  The kNN join on an R-tree with extension boxes, G-rKNNJ (the thesis Research and Implementation of
  Space Parallel Algorithm Based on GPU). It stands beside our tuned join, brute force, JTS, and
  the CPU's best method, the k-d tree.
source: Research and Implementation of Space Parallel Algorithm Based on GPU. Thesis, known here only by its title and abstract.
ours: All sizes and data, the node capacity, the rule for the extension box, and the tuned variant.
forks: 3
timeout: 120s
claims:
  - says: Loading the R-tree on the GPU beats one CPU core.
    reference: "it holds on an H200. Measured there: 232 (220–260) times as fast at n=1000000."
    case: size
    test: faster-at-largest
    phase: build
    of: {algorithm: r-tree, variant: published, backend: gpu}
    against: {algorithm: r-tree, backend: cpu-serial}
  - says: The join beats one CPU core as both sets' sizes, k and the dimension change.
    reference: "it holds on an H200. Measured there: 124 (119–125) times as fast at n=1000000, queries=50000, dim=5, k=10; the least of 4 comparisons, which reach 375."
    test: faster-at-largest
    of: {algorithm: r-tree, variant: published, backend: gpu}
    against: {algorithm: r-tree, backend: cpu-serial}
  - says: The join beats brute force on the same GPU as those change.
    reference: "it does not hold on an H200. Measured there: 0.629 (0.623–0.631) times as fast at n=1000000, queries=50000, dim=5, k=10; the least of 4 comparisons, which reach 20.7."
    test: faster-at-largest
    phase: query
    of: {algorithm: r-tree, variant: published, backend: gpu}
    against: {algorithm: brute-force, backend: gpu}
sweeps:
  - case: size
    algorithm: [r-tree, jts-strtree]
    n: 1e4..1e6
    queries: 5e4
    dim: 2
    params: {variant: published}
    quick: {n: [2000, 2e4], queries: 2000}
  - case: size
    algorithm: [r-tree, brute-force]
    backend: gpu
    n: 1e4..1e6
    queries: 5e4
    dim: 2
    quick: {n: [2000, 2e4], queries: 2000}
  - case: size
    algorithm: kd-tree
    backend: cpu-parallel
    n: 1e4..1e6
    queries: 5e4
    dim: 2
    quick: {n: [2000, 2e4], queries: 2000}
  - case: batch
    algorithm: r-tree
    backend: [gpu, cpu-serial]
    n: 1e6
    queries: [5e3, 5e4]
    dim: 2
    params: {variant: published}
    quick: {n: 2e4, queries: [200, 2000]}
  - case: batch
    algorithm: [r-tree, brute-force]
    backend: gpu
    n: 1e6
    queries: [5e3, 5e4]
    dim: 2
    quick: {n: 2e4, queries: [200, 2000]}
  - case: batch
    algorithm: kd-tree
    backend: cpu-parallel
    n: 1e6
    queries: [5e3, 5e4]
    dim: 2
    quick: {n: 2e4, queries: [200, 2000]}
  - case: neighbours
    algorithm: r-tree
    backend: [gpu, cpu-serial]
    n: 1e6
    queries: 5e4
    dim: 2
    k: [10, 100]
    params: {variant: published}
    quick: {n: 2e4, queries: 2000, k: [10, 30]}
  - case: neighbours
    algorithm: [r-tree, brute-force]
    backend: gpu
    n: 1e6
    queries: 5e4
    dim: 2
    k: [10, 100]
    quick: {n: 2e4, queries: 2000, k: [10, 30]}
  - case: neighbours
    algorithm: kd-tree
    backend: cpu-parallel
    n: 1e6
    queries: 5e4
    dim: 2
    k: [10, 100]
    quick: {n: 2e4, queries: 2000, k: [10, 30]}
  - case: dimension
    algorithm: r-tree
    backend: [gpu, cpu-serial]
    n: 1e6
    queries: 5e4
    dim: [2, 5]
    params: {variant: published}
    quick: {n: 2e4, queries: 2000, dim: [2, 3]}
  - case: dimension
    algorithm: [r-tree, brute-force]
    backend: gpu
    n: 1e6
    queries: 5e4
    dim: [2, 5]
    quick: {n: 2e4, queries: 2000, dim: [2, 3]}
  - case: dimension
    algorithm: kd-tree
    backend: cpu-parallel
    n: 1e6
    queries: 5e4
    dim: [2, 5]
    quick: {n: 2e4, queries: 2000, dim: [2, 3]}
  - case: windows
    algorithm: r-tree-window
    backend: [gpu, cpu-parallel]
    n: 1e6
    queries: 1e5
    dim: 2
    params: {objects: boxes, capacity: [4, 16, 64]}
    quick: {n: 2e4, queries: 2000, params: {capacity: 16}}

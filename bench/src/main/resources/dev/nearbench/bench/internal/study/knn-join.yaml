format: 1
name: knn-join
description: >-
  The kNN join on an R-tree with extension boxes, G-rKNNJ (the thesis Research and Implementation of
  Space Parallel Algorithm Based on GPU). The source claims that the build and the join stay efficient
  as the data's parameters change. It gives no figures, so all sizes here are our own.
forks: 3
timeout: 120s
sweeps:
  - case: size
    algorithm: [r-tree, brute-force]
    n: 1e4..1e6
    queries: 2e4
    params: {variant: [published, tuned]}
    quick: {n: [2000, 2e4], queries: 2000}
  - case: batch
    algorithm: [r-tree, brute-force]
    n: 2e5
    queries: 1e3..1e5
    params: {variant: [published, tuned]}
    quick: {n: 2e4, queries: [200, 2000]}
  - case: neighbours
    algorithm: [r-tree, brute-force]
    n: 2e5
    queries: 2e4
    k: 1..100
    params: {variant: [published, tuned]}
    quick: {n: 2e4, queries: 2000, k: [1, 10]}
  - case: dimension
    algorithm: [r-tree, brute-force]
    n: 2e5
    queries: 2e4
    dim: [2, 3, 5]
    params: {variant: [published, tuned]}
    quick: {n: 2e4, queries: 2000, dim: [2, 3]}
  - case: windows
    algorithm: r-tree-window
    n: 1e6
    queries: 1e5
    dim: 2
    params: {objects: boxes, capacity: [4, 16, 64]}
    quick: {n: 2e4, queries: 2000, params: {capacity: 16}}

format: 1
name: kd-tree
description: >-
  A balanced k-d tree from presorted axes, searched without a stack (K-d Tree on GPU, after Brown and
  Wald). The source claims that building and searching on the GPU is efficient. It gives no figures
  to compare with, so all sizes here are our own, and so is the tuned variant.
forks: 3
timeout: 120s
sweeps:
  - case: size
    algorithm: kd-tree
    n: 1e4..1e6
    queries: 1e5
    k: 8
    params: {variant: [published, tuned]}
    quick: {n: [2000, 2e4], queries: 2000}
  - case: neighbours
    algorithm: kd-tree
    n: 1e6
    queries: 1e5
    k: [1, 8, 64]
    params: {variant: [published, tuned]}
    quick: {n: 2e4, queries: 2000, k: [1, 8]}
  - case: radius
    algorithm: kd-tree-radius
    n: 1e6
    queries: 1e5
    k: [8, 64]
    params: {variant: [published, tuned], result: [lists, counts]}
    quick: {n: 2e4, queries: 2000, k: 8, params: {result: lists}}
  - case: dimension
    algorithm: [kd-tree, brute-force]
    n: 2e5
    queries: 1e4
    dim: [2, 4, 8, 16]
    k: 8
    quick: {n: 1e4, queries: 500, dim: [2, 8]}
  - case: distribution
    algorithm: kd-tree
    data: [uniform, clusters, surface, duplicates]
    n: 1e6
    queries: 1e5
    k: 8
    params: {variant: [published, tuned]}
    quick: {n: 2e4, queries: 2000, data: [clusters, duplicates], params: {variant: tuned}}

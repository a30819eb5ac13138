format: 1
name: default
description: >-
  A short tour of every algorithm on every usable backend. It uses one fork and small sizes, so it
  shows where things stand and is not for publishing.
forks: 1
timeout: 30s
jmh: -wi 0 -i 3 -r 100ms
sweeps:
  - case: size
    algorithm: [brute-force, brute-force-merge]
    n: [1e3, 1e5]
    queries: 200
    dim: 32
    quick: {n: [1e3, 1e4]}
  - case: dimension
    algorithm: brute-force
    n: 2e4
    queries: 500
    dim: [2, 128]
    quick: {n: 2000}
  - case: neighbours
    algorithm: brute-force
    n: 2e4
    queries: 200
    dim: 32
    k: [1, 100]
    quick: {n: 2000}
  - case: trees
    algorithm: [kd-tree, r-tree, shifted-sort]
    n: 1e5
    queries: 1e4
    quick: {n: 1e4, queries: 1000}
  - case: ranges
    algorithm: [kd-tree-radius, r-tree-window]
    n: 1e5
    queries: 1e4
    quick: {n: 1e4, queries: 1000}
  - case: permutation
    algorithm: permutation
    params: {candidates: auto}
    data: clusters
    n: 2e4
    queries: 200
    dim: 32
    quick: {n: 2000}
  - case: clustering
    algorithm: [density-peaks, density-peaks-matrix]
    data: clusters
    n: 4000
    quick: {n: 1000}
  - case: ivf
    algorithm: ivf
    data: manifold
    n: 2e4
    dim: 32
    params: {probes: auto}
    quick: {n: 3000, queries: 100}
  - case: graph
    algorithm: graph
    data: manifold
    n: 1e4
    dim: 32
    params: {beam: auto}
    quick: {n: 1000, queries: 100}
  - case: kmeans
    algorithm: kmeans
    data: clusters
    n: 5e4
    quick: {n: 3000}
  - case: sorts
    algorithm: [radix-sort, merge-sort, quicksort, arrays-sort, arrays-parallel-sort]
    n: 1e6
    quick: {n: 1e5}
  - case: dynamic
    algorithm: [search-array, search-tree]
    n: 5e5
    quick: {n: 1e5}

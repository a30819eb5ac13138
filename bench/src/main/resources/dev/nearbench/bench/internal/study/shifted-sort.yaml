format: 1
name: shifted-sort
description: >-
  Approximate kNN by shifted sorting (Shengren Li's dissertation). The source claims 1,200 queries a
  millisecond at k = 50 with a million queries, a time nearly independent of the distributions, and to
  beat exact trees on hard instances. The distributions and the other sizes here are our own.
forks: 3
timeout: 120s
sweeps:
  - case: distribution
    algorithm: shifted-sort
    backend: [cuda, opencl, cpu-parallel]
    data: [uniform, clusters, surface, away]
    n: 1e6
    queries: 1e6
    k: 50
    quick: {n: 2e4, queries: 2000}
  - case: hard
    algorithm: [shifted-sort, kd-tree]
    data: [uniform, away]
    n: 1e6
    queries: 5e4
    k: 50
    quick: {n: 2e4, queries: 2000}
  - case: shifts
    algorithm: [shifted-sort, kd-tree]
    n: 1e6
    queries: 5e4
    k: 50
    params: {shifts: [1, 3, 5, 9]}
    quick: {n: 2e4, queries: 2000, params: {shifts: [1, 5]}}
  - case: neighbours
    algorithm: [shifted-sort, kd-tree]
    n: 1e6
    queries: 5e4
    k: [1, 10, 50]
    quick: {n: 2e4, queries: 2000, k: [1, 50]}

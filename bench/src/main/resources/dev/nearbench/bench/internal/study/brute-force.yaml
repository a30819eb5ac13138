format: 1
name: brute-force
description: >-
  Exact kNN by truncated Merge Path selection (Shengren Li's dissertation), beside the fused filter. The
  source claims to beat other brute-force searches and to handle a distance matrix larger than the
  device's memory; the last case's matrix would take 400 GB. All sizes here are our own.
forks: 3
timeout: 120s
sweeps:
  - case: size
    algorithm: [brute-force, brute-force-merge]
    n: 1e4..1e6
    queries: 1000
    dim: 128
    quick: {n: [2000, 2e4], queries: 100}
  - case: dimension
    algorithm: [brute-force, brute-force-merge]
    n: 1e5
    queries: 1000
    dim: [2, 8, 32, 128, 512]
    quick: {n: 5000, queries: 100, dim: [2, 128]}
  - case: neighbours
    algorithm: [brute-force, brute-force-merge]
    n: 1e5
    queries: 1000
    dim: 128
    k: 1..1000
    quick: {n: 5000, queries: 100, k: [1, 100]}
  - case: batch
    algorithm: [brute-force, brute-force-merge]
    n: 1e5
    queries: 1..1e4
    dim: 128
    quick: {n: 5000, queries: [1, 100]}
  - case: beyond-memory
    algorithm: [brute-force, brute-force-merge]
    backend: [cuda, opencl]
    n: 1e6
    queries: 1e5
    dim: 32
    quick: {n: 1e4, queries: 200, params: {scratch: 1m}}

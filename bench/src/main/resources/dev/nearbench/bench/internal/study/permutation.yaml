format: 1
name: permutation
description: >-
  Permutation-based indexing (Kruliš, Osipyan and Marchand-Maillet). The source claims that a GPU speeds
  up construction, that top-k selection beats full sorting, and that CPU and GPU together have a best
  balance. The search, the sizes and the data here are our own.
forks: 3
timeout: 120s
sweeps:
  - case: pivots
    algorithm: permutation
    n: 2e5
    queries: 100
    dim: 128
    params: {pivots: [256, 1024, 4096], selection: [top-k, partial-sort, full-sort]}
    quick: {n: 5000, dim: 32, params: {pivots: [64, 256], selection: [top-k, full-sort]}}
  - case: prefix
    algorithm: permutation
    n: 2e5
    queries: 100
    dim: 128
    params: {prefix: [8, 32, 128]}
    quick: {n: 5000, dim: 32, params: {prefix: [8, 32]}}
  - case: dimension
    algorithm: permutation
    n: 2e5
    queries: 100
    dim: [16, 128, 512]
    quick: {n: 5000, dim: [16, 32]}
  - case: exponent
    algorithm: permutation
    n: 5e4
    queries: 100
    dim: 128
    metric: [l1, l2, l3]
    quick: {n: 2000, dim: 16, metric: [l1, l3]}
  - case: share
    algorithm: permutation
    backend: [cuda, opencl]
    n: 1e6
    queries: 100
    dim: 128
    params: {pivots: 1024, cpu-share: ["off", 0, 5, 10, 20, 40, auto]}
    quick: {n: 2e4, dim: 32, params: {pivots: 256, cpu-share: [0, 50, auto], chunk: 2048}}
  - case: chunk
    algorithm: permutation
    backend: [cuda, opencl]
    n: 1e6
    queries: 100
    dim: 128
    params: {pivots: 1024, cpu-share: auto, chunk: [2^10, 2^12, 2^14, 2^16, 2^18]}
    quick: {n: 2e4, dim: 32, params: {pivots: 256, chunk: [2^9, 2^12]}}
  - case: recall
    algorithm: [permutation, brute-force]
    backend: [cuda, opencl, cpu-parallel]
    data: clusters
    n: 1e6
    queries: 1000
    dim: 128
    params: {candidates: [100, 300, 1000, 3000, 10000]}
    quick: {n: 2e4, queries: 200, dim: 32, params: {candidates: [20, 60, 200]}}

format: 1
name: permutation
description: >-
  Permutation-based indexing (Kruliš, Osipyan and Marchand-Maillet), and hybrid construction.
source: Kruliš, Osipyan and Marchand-Maillet. Employing GPU architectures for permutation-based indexing. 2017.
ours: All sizes and data, the selection kernels, and the search.
forks: 3
timeout: 120s
claims:
  - says: A GPU speeds up construction, over pivots, prefixes, dimensions and exponents.
    reference: "it holds on an H200. Measured there: 35.6 (34.2–36.4) times as fast at n=100000, dim=128, metric=l2, pivots=512, prefix=128; the least of 11 comparisons, which reach 135. The least recall is 0.0826."
    case: [pivots, prefix, dimension, exponent]
    test: faster
    phase: prefixes
    of: {selection: top-k, backend: gpu}
    against: {selection: top-k, backend: cpu-parallel}
  - says: Top-k selection beats sorting all the pivots.
    reference: "it holds on an H200. Measured there: 5.31 (5.24–5.44) times as fast at n=100000, pivots=256; the least of 3 comparisons, which reach 24.2. The least recall is 0.2677."
    case: pivots
    test: faster
    phase: selection
    of: {selection: top-k, backend: gpu}
    against: {selection: full-sort, backend: gpu}
  - says: CPU and GPU together have a best balance, which beats the GPU alone.
    reference: "it does not hold on an H200. Measured there: 0.778 (0.737–0.815) times as fast at n=1000000. The least recall is 0.3966."
    case: share
    test: faster
    phase: build
    of: {cpu-share: [2, 5, 10, 50, auto], backend: gpu}
    against: {cpu-share: 0, backend: gpu}
sweeps:
  - case: pivots
    algorithm: permutation
    backend: [gpu, cpu-parallel]
    n: 1e5
    queries: 100
    dim: 128
    params: {pivots: [256, 1024, 4096], candidates: auto}
    quick: {n: 5000, dim: 32, params: {pivots: [64, 256]}}
  - case: pivots
    algorithm: permutation
    backend: gpu
    n: 1e5
    queries: 100
    dim: 128
    params: {pivots: [256, 1024, 4096], selection: [partial-sort, full-sort], candidates: auto}
    quick: {n: 5000, dim: 32, params: {pivots: [64, 256], selection: full-sort}}
  - case: prefix
    algorithm: permutation
    backend: [gpu, cpu-parallel]
    n: 1e5
    queries: 100
    dim: 128
    params: {prefix: [8, 32, 128], candidates: auto}
    quick: {n: 5000, dim: 32, params: {prefix: [8, 32]}}
  - case: dimension
    algorithm: permutation
    backend: [gpu, cpu-parallel]
    n: 1e5
    queries: 100
    dim: [16, 128, 512]
    params: {candidates: auto}
    quick: {n: 5000, dim: [16, 32]}
  - case: exponent
    algorithm: permutation
    backend: [gpu, cpu-parallel]
    n: 2e4
    queries: 100
    dim: 128
    metric: [l1, l2, l3]
    params: {candidates: auto}
    quick: {n: 2000, dim: 16, metric: [l1, l3]}
  - case: share
    algorithm: permutation
    backend: gpu
    n: 1e6
    queries: 100
    dim: 128
    params: {pivots: 1024, cpu-share: [0, 2, 5, 10, auto], cpu-threads: 4, chunk: 2^15, candidates: auto}
    quick: {n: 2e4, dim: 32, params: {pivots: 256, cpu-share: [0, 50, auto], chunk: 2048}}
  - case: chunk
    algorithm: permutation
    backend: gpu
    n: 1e6
    queries: 100
    dim: 128
    params: {pivots: 1024, cpu-share: auto, cpu-threads: 4, chunk: [2^11, 2^13, 2^15, 2^17], candidates: auto}
    quick: {n: 2e4, dim: 32, params: {pivots: 256, chunk: [2^9, 2^12]}}
  - case: recall
    algorithm: [permutation, brute-force]
    backend: [gpu, cpu-parallel]
    data: clusters
    n: 2e5
    queries: 1000
    dim: 128
    params: {candidates: [200, 500, 1000, 2000]}
    quick: {n: 2e4, queries: 200, dim: 32, params: {candidates: [20, 60, 200]}}

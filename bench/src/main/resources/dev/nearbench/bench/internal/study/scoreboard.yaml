format: 1
name: scoreboard
description: >-
  The fixed workloads behind the project's headline figures. Each is read from its resident scope.
forks: 3
timeout: 120s
sweeps:
  - {case: brute-k10, algorithm: brute-force, backend: [cuda, opencl], n: 1e6, queries: 1e4, dim: 128, k: 10, quick: {n: 1e4, queries: 100}}
  - {case: brute-k100, algorithm: brute-force, backend: cuda, n: 1e6, queries: 1e4, dim: 128, k: 100, quick: {n: 1e4, queries: 100}}
  - {case: brute-k1000, algorithm: brute-force, backend: cuda, n: 1e6, queries: 1e4, dim: 128, k: 1000, quick: {n: 1e4, queries: 100}}
  - {case: brute-d960, algorithm: brute-force, backend: cuda, n: 250000, queries: 1e4, dim: 960, k: 10, quick: {n: 1e4, queries: 100}}
  - {case: brute-merge, algorithm: brute-force-merge, backend: cuda, n: 1e6, queries: 1e4, dim: 128, k: 100, quick: {n: 1e4, queries: 100}}

format: 1
name: fixture
description: Every key of the first format.
ours: All of it.
seed: 7
forks: 1
timeout: 60s
jmh: -wi 0 -i 2 -r 50ms
claims:
  - {says: A tree beats a scan., case: size, test: faster-at-largest, factor: 1.5, phase: query, of: {algorithm: kd-tree}, against: {algorithm: brute-force}}
sweeps:
  - {case: size, algorithm: [kd-tree, brute-force], backend: [gpu, cpu-parallel], data: uniform, n: [5, 5e4], queries: 100, dim: 2, k: 10, metric: l2, threads: 1, params: {variant: tuned}, quick: {n: 100}}

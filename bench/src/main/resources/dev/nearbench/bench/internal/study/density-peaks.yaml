format: 1
name: density-peaks
description: >-
  Density-peaks clustering (Li, Huang and Wang). The source claims 4.39 times the speed of one CPU core
  for the distance matrix and 15.75 times for the potentials, growing with n, and that two streams save
  time. The sizes and the data here are our own.
forks: 3
timeout: 120s
sweeps:
  - case: phases
    algorithm: density-peaks-matrix
    data: clusters
    n: [2000, 5000, 10000, 20000]
    params: {cutoff: 0.08, clusters: 10}
    quick: {n: [1000, 2000]}
  - case: phases
    algorithm: density-peaks-matrix
    backend: cpu-serial
    data: clusters
    n: [2000, 5000, 10000, 20000]
    params: {cutoff: 0.08, clusters: 10, simd: false}
    quick: {n: [1000, 2000]}
  - case: streams
    algorithm: density-peaks-matrix
    backend: [cuda, opencl]
    n: 1e5
    dim: [2, 32]
    params: {cutoff: 0.5, clusters: 10, streams: [1, 2, 4]}
    quick: {n: 2000, dim: 2, params: {streams: [1, 2]}}
  - case: size
    algorithm: density-peaks
    n: 1e4..1e6
    params: {kernel: cutoff, cutoff: 0.003, clusters: 10}
    quick: {n: [2000, 2e4]}
  - case: dimension
    algorithm: [density-peaks, density-peaks-matrix]
    data: clusters
    n: 2e4
    dim: [2, 8, 32]
    quick: {n: 1000, dim: [2, 32]}

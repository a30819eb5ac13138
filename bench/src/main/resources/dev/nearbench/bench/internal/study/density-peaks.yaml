format: 1
name: density-peaks
description: >-
  Density-peaks clustering on a GPU (Li, Huang and Wang). Their matrix stands beside our method with none.
ours: All sizes and data, the tiles and blocks, and the algorithm density-peaks.
forks: 3
timeout: 120s
claims:
  - says: The distance matrix is 4.39 times as fast as on one core without SIMD.
    case: phases
    test: faster-at-largest
    factor: 4.39
    phase: distances
    of: {backend: gpu}
    against: {backend: cpu-serial, simd: false}
  - says: The distance matrix is 4.39 times as fast as on one core with SIMD.
    case: phases
    test: faster-at-largest
    factor: 4.39
    phase: distances
    of: {backend: gpu}
    against: {backend: cpu-serial, simd: true}
  - says: The potentials are 15.75 times as fast as on one core without SIMD.
    case: phases
    test: faster-at-largest
    factor: 15.75
    phase: potentials
    of: {backend: gpu}
    against: {backend: cpu-serial, simd: false}
  - says: The potentials are 15.75 times as fast as on one core with SIMD.
    case: phases
    test: faster-at-largest
    factor: 15.75
    phase: potentials
    of: {backend: gpu}
    against: {backend: cpu-serial, simd: true}
  - says: The speed-up grows with n.
    case: phases
    test: grows
    phase: density
    of: {backend: gpu}
    against: {backend: cpu-serial, simd: false}
  - says: Two streams save time.
    case: streams
    test: faster
    of: {streams: 2, backend: gpu}
    against: {streams: 1, backend: gpu}
sweeps:
  - case: phases
    algorithm: density-peaks-matrix
    backend: [gpu, cpu-serial]
    n: [1000, 3000, 10000]
    params: {cutoff: 0.08, clusters: 10, simd: [true, false]}
    quick: {n: [1000, 2000]}
  - case: streams
    algorithm: density-peaks-matrix
    backend: gpu
    n: 1e5
    params: {cutoff: 0.08, clusters: 10, streams: [1, 2, 4]}
    quick: {n: 2000, params: {streams: [1, 2]}}
  - case: size
    algorithm: density-peaks
    backend: [gpu, cpu-parallel]
    n: 1e4..1e6
    params: {kernel: cutoff, cutoff: 0.003, clusters: 10}
    quick: {n: [2000, 2e4]}
  - case: dimension
    algorithm: [density-peaks, density-peaks-matrix]
    backend: [gpu, cpu-parallel]
    data: clusters
    n: 1e4
    dim: [2, 32]
    quick: {n: 1000}

format: 1
name: density-peaks
description: >-
  Density-peaks clustering on a GPU (Li, Huang and Wang). Their matrix stands beside our method with none.
source: Li, Huang and Wang. Paralleled Fast Search and Find of Density Peaks clustering algorithm on GPUs with CUDA. 2016.
ours: All sizes and data, the tiles and blocks, and the algorithm density-peaks.
forks: 3
timeout: 120s
claims:
  - says: The distance matrix is 4.39 times as fast as on one core without SIMD.
    reference: "it holds on an H200. Measured there: 2,318 (1,920–2,846) times as fast at n=10000."
    case: phases
    test: faster-at-largest
    factor: 4.39
    phase: distances
    of: {backend: gpu}
    against: {backend: cpu-serial, simd: false}
  - says: The distance matrix is 4.39 times as fast as on one core with SIMD.
    reference: "it holds on an H200. Measured there: 248 (162–277) times as fast at n=10000."
    case: phases
    test: faster-at-largest
    factor: 4.39
    phase: distances
    of: {backend: gpu}
    against: {backend: cpu-serial, simd: true}
  - says: The potentials are 15.75 times as fast as on one core without SIMD.
    reference: "it holds on an H200. Measured there: 9,295 (6,319–11,660) times as fast at n=10000."
    case: phases
    test: faster-at-largest
    factor: 15.75
    phase: potentials
    of: {backend: gpu}
    against: {backend: cpu-serial, simd: false}
  - says: The potentials are 15.75 times as fast as on one core with SIMD.
    reference: "it holds on an H200. Measured there: 462 (324–561) times as fast at n=10000."
    case: phases
    test: faster-at-largest
    factor: 15.75
    phase: potentials
    of: {backend: gpu}
    against: {backend: cpu-serial, simd: true}
  - says: The speed-up grows with n.
    reference: "it holds on an H200. Measured there: The speed-up is 103 at n=1000 and 4,320 at n=10000."
    case: phases
    test: grows
    phase: density
    of: {backend: gpu}
    against: {backend: cpu-serial, simd: false}
  - says: Two streams save time.
    reference: "it holds on an H200. Measured there: 1.03 (1.01–1.05) times as fast at n=100000."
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

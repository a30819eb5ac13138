format: 1
name: quicksort
description: >-
  GPU quicksort (the thesis Research and Implementation of Space Parallel Algorithm Based on GPU). It
  stands beside our other sorts, the JDK's and, where nvcc is installed, CUB's.
source: Research and Implementation of Space Parallel Algorithm Based on GPU. Thesis, known here only by its title and abstract.
ours: All sizes and shapes, the details of the partition, and the tuned variant.
forks: 3
timeout: 120s
claims:
  - says: GPU quicksort beats the serial one from some size on, for every shape of input.
    reference: "it holds on an H200. Measured there: 7.79 (7.59–7.84) times as fast at data=reversed, n=1000000; the least of 6 comparisons, which reach 80."
    case: [size, shape]
    test: faster-at-largest
    of: {algorithm: quicksort, variant: published, backend: gpu}
    against: {algorithm: [quicksort, arrays-sort], backend: cpu-serial}
sweeps:
  - case: size
    algorithm: radix-sort
    backend: cpu-parallel
    n: 1e4..1e7
    params: {keys: float}
    quick: {n: [1e4, 2e5]}
  - case: size
    algorithm: [quicksort, arrays-sort]
    backend: [gpu, cpu-serial]
    n: 1e4..1e7
    params: {keys: float, variant: [published, tuned]}
    quick: {n: [1e4, 2e5]}
  - case: shape
    algorithm: [quicksort, arrays-sort]
    backend: [gpu, cpu-serial]
    data: [uniform, gaussian, sorted, reversed, equal, few-distinct]
    n: 1e6
    params: {keys: float, variant: published}
    quick: {n: 2e5, data: [sorted, few-distinct]}
  - case: shape
    algorithm: radix-sort
    backend: cpu-parallel
    data: [uniform, gaussian, sorted, reversed, equal, few-distinct]
    n: 1e6
    params: {keys: float}
    quick: {n: 2e5, data: [sorted, few-distinct]}
  - case: sorts
    algorithm: [quicksort, merge-sort, radix-sort, arrays-parallel-sort, cub-radix-sort, cub-merge-sort]
    backend: [gpu, cpu-parallel]
    n: 1e7
    params: {keys: float}
    quick: {n: 2e5}

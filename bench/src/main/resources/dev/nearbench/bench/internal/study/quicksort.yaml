format: 1
name: quicksort
description: >-
  GPU quicksort (the thesis Research and Implementation of Space Parallel Algorithm Based on GPU),
  beside the other sorts and the JDK's. The source claims that it beats the serial quicksort as the
  size and the input vary. It gives no figures, so all sizes and shapes here are our own.
forks: 3
timeout: 120s
sweeps:
  - case: size
    algorithm: [quicksort, merge-sort, radix-sort, arrays-sort, arrays-parallel-sort]
    n: 1e4..1e7
    params: {keys: float, variant: [published, tuned]}
    quick: {n: [1e4, 2e5]}
  - case: shape
    algorithm: [quicksort, merge-sort, radix-sort, arrays-sort, arrays-parallel-sort]
    data: [uniform, gaussian, sorted, reversed, equal, few-distinct]
    n: 1e7
    params: {keys: float, variant: [published, tuned]}
    quick: {n: 2e5, data: [sorted, few-distinct]}
  - case: keys
    algorithm: [quicksort, merge-sort, radix-sort, arrays-sort, arrays-parallel-sort]
    n: 1e7
    params: {keys: [int, long, float], values: false}
    quick: {n: 2e5, params: {keys: long}}

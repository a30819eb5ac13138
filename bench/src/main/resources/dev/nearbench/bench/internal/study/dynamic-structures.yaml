format: 1
name: dynamic-structures
description: >-
  Batch insertion and queries in a sorted array and a tree of levels (Shengren Li's dissertation).
source: Shengren Li. Building Search Structures on the GPU. PhD dissertation, University of California, Davis.
ours: The strategies, all sizes, and the reading of "differ" as by a factor of 1.5.
forks: 3
timeout: 120s
claims:
  - says: Inserting a batch beats sorting everything again.
    reference: "it holds on an H200. Measured there: 3.09 (3.07–3.16) times as fast at n=8388608, batch=262144; the least of 3 comparisons, which reach 4.96."
    case: insertion
    test: faster
    phase: insert
    of: {algorithm: search-array, insertion: merge, backend: gpu}
    against: {algorithm: search-array, insertion: resort, backend: gpu}
  - says: The strategies differ in the speed of insertion.
    reference: "it holds on an H200. Measured there: The slowest takes 2.54 times as long as the fastest; the test asks for over 1.5."
    case: insertion
    test: differs
    factor: 1.5
    phase: insert
    of: {insertion: merge, backend: gpu}
  - says: The strategies differ in the speed of item queries.
    reference: "it holds on an H200. Measured there: The slowest takes 4.02 times as long as the fastest; the test asks for over 1.5."
    case: items
    test: differs
    factor: 1.5
    phase: query
    of: {backend: gpu}
  - says: The strategies differ in the speed of range queries.
    reference: "it holds on an H200. Measured there: The slowest takes 2.24 times as long as the fastest; the test asks for over 1.5."
    case: ranges
    test: differs
    factor: 1.5
    phase: query
    of: {backend: gpu}
sweeps:
  - case: insertion
    algorithm: [search-array, search-tree]
    backend: [gpu, cpu-parallel]
    n: 2^23
    queries: 1000
    params: {batch: [2^10, 2^14, 2^18], batches: 8}
    quick: {n: 2^16, params: {batch: [2^8, 2^12]}}
  - case: insertion
    algorithm: search-array
    backend: [gpu, cpu-parallel]
    n: 2^23
    queries: 1000
    params: {batch: [2^10, 2^14, 2^18], batches: 8, insertion: resort}
    quick: {n: 2^16, params: {batch: [2^8, 2^12]}}
  - case: items
    algorithm: [search-array, search-tree]
    backend: [gpu, cpu-parallel]
    n: 2^23
    queries: [2^16, 2^22]
    params: {batches: 7, order: [as-given, sorted]}
    quick: {n: 2^16, queries: 2^14}
  - case: ranges
    algorithm: [search-array, search-tree]
    backend: [gpu, cpu-parallel]
    n: 2^23
    queries: 2^18
    params: {batches: 7, query: [count, report]}
    quick: {n: 2^16, queries: 2^12}

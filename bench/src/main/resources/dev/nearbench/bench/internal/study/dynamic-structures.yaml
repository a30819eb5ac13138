format: 1
name: dynamic-structures
description: >-
  Batch insertion and queries in a sorted array and a tree of levels (Shengren Li's dissertation).
  The source claims that inserting batches beats rebuilding, and that the strategies differ. The
  strategies and all sizes here are our own.
forks: 3
timeout: 120s
sweeps:
  - case: insertion
    algorithm: [search-array, search-tree]
    n: 2^22
    queries: 1000
    params: {batch: [2^10, 2^13, 2^16, 2^19], batches: 16, insertion: [merge, resort]}
    quick: {n: 2^16, params: {batch: [2^8, 2^12]}}
  - case: items
    algorithm: [search-array, search-tree]
    n: 2^24
    queries: [2^14, 2^18, 2^22]
    params: {batches: 7, order: [as-given, sorted]}
    quick: {n: 2^16, queries: 2^14}
  - case: ranges
    algorithm: [search-array, search-tree]
    n: 2^24
    queries: 2^18
    params: {batches: 7, query: [count, report], width: 1..100}
    quick: {n: 2^16, queries: 2^12, params: {width: 10}}

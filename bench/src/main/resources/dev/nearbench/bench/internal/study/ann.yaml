format: 1
name: ann
description: >-
  Approximate search: every method's queries a second against its recall, beside exact search.
  A rival that is not installed leaves a hole.
forks: 3
timeout: 60m
jmh: -wi 0 -i 3 -r 200ms
sweeps:
  - algorithm: [brute-force, ivf, permutation, faiss-flat, faiss-ivf, faiss-ivfpq, faiss-hnsw, hnswlib, jvector, lucene-hnsw]
    backend: [gpu, cpu-parallel]
    data: manifold
    n: 2e5
    queries: 1e4
    dim: 128
    k: 10
    quick: {n: 1e4, queries: 500, dim: 32}

format: 1
name: ann
description: >-
  Approximate search: every method's queries a second against its recall, beside exact search.
  A rival that is not installed leaves a hole.
forks: 3
timeout: 60m
jmh: -wi 0 -i 3 -r 200ms
sweeps:
  - algorithm: [brute-force, ivf, graph, permutation, faiss-flat, faiss-ivf, faiss-ivfpq, faiss-hnsw, hnswlib, jvector, lucene-hnsw]
    backend: [gpu, cpu-parallel]
    data: manifold
    n: 2e5
    queries: 1e4
    dim: 128
    k: 10
    quick: {n: 1e4, queries: 500, dim: 32}
  - case: batches
    algorithm: [brute-force, ivf, graph, faiss-ivf, hnswlib]
    backend: [gpu, cpu-parallel]
    data: manifold
    n: 2e5
    queries: 1000
    batch: [1, 10, 100, 1000]
    dim: 128
    k: 10
    params: {recall: [0.9, 0.95, 0.99]}
    quick: {n: 1e4, queries: 100, batch: [1, 100], dim: 32}

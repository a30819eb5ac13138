format: 1
name: shifted-sort
description: >-
  Approximate kNN by shifted sorting (Shengren Li's dissertation). It stands beside the exact k-d tree.
source: Shengren Li. Building Search Structures on the GPU. PhD dissertation, University of California, Davis.
ours: The distributions, the hard instance, the bound of a factor of 2, all sizes but those of the rate, the distance ratio of 1.1, and the claim that asks for recall.
forks: 3
timeout: 120s
claims:
  - says: Its time is nearly independent of the distributions.
    reference: "it holds on an H200. Measured there: The slowest takes 1.32 times as long as the fastest; the test asks for at most 2. The least recall is 0.0037, and the greatest distance ratio 1.0450; the claim needs a distance ratio of at most 1.1."
    case: distribution
    test: even
    factor: 2
    distance-ratio: 1.1
    of: {backend: gpu}
  - says: It is faster than exact trees on hard instances, if a k-th distance within 10% of the true one will do.
    reference: "it holds on an H200. Measured there: 36.4 (35.1–37) times as fast at n=1000000. The least recall is 0.0031, and the greatest distance ratio 1.0455; the claim needs a distance ratio of at most 1.1."
    case: hard
    test: faster
    distance-ratio: 1.1
    of: {algorithm: shifted-sort, data: away, backend: gpu}
    against: {algorithm: kd-tree, backend: gpu}
  - says: On those instances it is also faster where nine in ten of the true neighbours are needed.
    reference: "it does not hold on an H200. Measured there: 36.4 (35.1–37) times as fast at n=1000000. The least recall is 0.0031; the claim needs a recall of at least 0.9."
    case: hard
    test: faster
    recall: 0.9
    of: {algorithm: shifted-sort, data: away, backend: gpu}
    against: {algorithm: kd-tree, backend: gpu}
  - says: It answers 1,200 queries a millisecond at k = 50, with a million queries.
    reference: "it holds on an H200. Measured there: At least 158,047 queries a millisecond; the test asks for 1,200. The least recall is 0.0037, and the greatest distance ratio 1.0450; the claim needs a distance ratio of at most 1.1."
    case: distribution
    test: rate
    factor: 1200
    distance-ratio: 1.1
    of: {queries: 1000000, k: 50, backend: gpu}
sweeps:
  - case: distribution
    algorithm: shifted-sort
    backend: gpu
    data: [uniform, clusters, surface, away]
    n: 1e6
    queries: 1e6
    k: 50
    quick: {n: 2e4, queries: 2000}
  - case: hard
    algorithm: [shifted-sort, kd-tree]
    backend: [gpu, cpu-parallel]
    data: [uniform, away]
    n: 1e6
    queries: 2e4
    k: 50
    quick: {n: 2e4, queries: 500}
  - case: shifts
    algorithm: [shifted-sort, kd-tree]
    backend: [gpu, cpu-parallel]
    n: 1e6
    queries: 5e4
    k: 50
    params: {shifts: [1, 3, 5, 9]}
    quick: {n: 2e4, queries: 2000, params: {shifts: [1, 5]}}
  - case: neighbours
    algorithm: [shifted-sort, kd-tree]
    backend: [gpu, cpu-parallel]
    n: 1e6
    queries: 5e4
    k: [1, 50]
    quick: {n: 2e4, queries: 2000}

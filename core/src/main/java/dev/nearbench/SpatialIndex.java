package dev.nearbench;

/** A tree over points, which answers kNN, radius and window queries exactly. */
public interface SpatialIndex extends KnnIndex, RadiusIndex, WindowIndex {}

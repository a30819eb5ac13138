package dev.nearbench.cpu.internal.knn;

import java.util.List;

/** A kNN method over checked data in {@link Panels}. */
@FunctionalInterface
public interface PanelSearch {
  /** Fills in the lists of every part of a search. */
  void search(List<Part> parts);
}

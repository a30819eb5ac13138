package dev.nearbench.internal.spatial;

/** The phases that the trees mark, as their sources name them. */
public final class TreePhases {
  public static final String PRESORT = "presort";
  public static final String COLLAPSE = "collapse";
  public static final String PARTITION = "partition";

  public static final String INDEX = "index";
  public static final String EXTENSION_BOX = "extension-box";
  public static final String DISTANCES = "distances";
  public static final String SORTING = "sorting";

  private TreePhases() {}
}

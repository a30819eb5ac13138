package dev.nearbench.internal.index;

/** The dimensions that an index takes, from {@code min} to {@code max}. */
public record Dimensions(int min, int max) {
  public static final Dimensions ANY = new Dimensions(1, Integer.MAX_VALUE);

  public boolean contains(int dim) {
    return dim >= min && dim <= max;
  }

  @Override
  public String toString() {
    return equals(ANY) ? "any dimension" : min + " to " + max + " dimensions";
  }
}

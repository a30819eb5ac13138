package dev.nearbench.internal.float64;

/**
 * The scores of a row that starts at {@code a[i]} and one that starts at {@code b[j]}, summed in
 * ascending order of axis.
 */
final class Float64Scores {
  private Float64Scores() {}

  static double squaredL2(double[] a, int i, double[] b, int j, int dim) {
    double sum = 0;
    for (int axis = 0; axis < dim; axis++) {
      double gap = a[i + axis] - b[j + axis];
      sum += gap * gap;
    }
    return sum;
  }

  static double l1(double[] a, int i, double[] b, int j, int dim) {
    double sum = 0;
    for (int axis = 0; axis < dim; axis++) {
      sum += Math.abs(a[i + axis] - b[j + axis]);
    }
    return sum;
  }

  static double linf(double[] a, int i, double[] b, int j, int dim) {
    double largest = 0;
    for (int axis = 0; axis < dim; axis++) {
      largest = Math.max(largest, Math.abs(a[i + axis] - b[j + axis]));
    }
    return largest;
  }

  static double negatedProduct(double[] a, int i, double[] b, int j, int dim) {
    double sum = 0;
    for (int axis = 0; axis < dim; axis++) {
      sum -= a[i + axis] * b[j + axis];
    }
    return sum;
  }

  /** Gaps are divided by the largest, so that no power overflows or vanishes. */
  static double lp(double[] a, int i, double[] b, int j, int dim, double p) {
    double largest = linf(a, i, b, j, dim);
    if (largest == 0) {
      return 0;
    }
    double sum = 0;
    for (int axis = 0; axis < dim; axis++) {
      sum += Math.pow(Math.abs(a[i + axis] - b[j + axis]) / largest, p);
    }
    return largest * Math.pow(sum, 1 / p);
  }

  /** Both rows must lie in the box. */
  static double squaredPeriodic(double[] a, int i, double[] b, int j, double[] periods) {
    double sum = 0;
    for (int axis = 0; axis < periods.length; axis++) {
      double direct = Math.abs(a[i + axis] - b[j + axis]);
      double gap = Math.min(direct, periods[axis] - direct);
      sum += gap * gap;
    }
    return sum;
  }
}

/** Density peaks between blocks. It needs no Spark. */
@NullMarked
package dev.nearbench.spark.internal.peaks;

import org.jspecify.annotations.NullMarked;

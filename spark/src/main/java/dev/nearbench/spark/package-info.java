/** The exact kNN join and density-peaks clustering of Spark's data sets. */
@NullMarked
package dev.nearbench.spark;

import org.jspecify.annotations.NullMarked;

/** Runs the work on blocks as Spark's tasks. */
@NullMarked
package dev.nearbench.spark.internal.rdd;

import org.jspecify.annotations.NullMarked;

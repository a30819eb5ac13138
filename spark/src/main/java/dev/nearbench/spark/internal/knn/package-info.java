/** The kNN join between blocks. It needs no Spark. */
@NullMarked
package dev.nearbench.spark.internal.knn;

import org.jspecify.annotations.NullMarked;

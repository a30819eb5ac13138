/** Measures one problem on more and more workers. */
@NullMarked
package dev.nearbench.spark.internal.scaling;

import org.jspecify.annotations.NullMarked;

/** Brute-force kNN in Java. */
@NullMarked
package dev.nearbench.cpu.internal.knn;

import org.jspecify.annotations.NullMarked;

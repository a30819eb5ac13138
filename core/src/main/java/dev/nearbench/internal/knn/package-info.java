/** What every kNN index shares. */
@NullMarked
package dev.nearbench.internal.knn;

import org.jspecify.annotations.NullMarked;

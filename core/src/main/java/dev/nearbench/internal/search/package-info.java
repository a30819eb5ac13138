/**
 * What users call on a kNN, radius or window index: the checks, filters and choice of precision
 * that are the same for every algorithm and backend.
 */
@NullMarked
package dev.nearbench.internal.search;

import org.jspecify.annotations.NullMarked;

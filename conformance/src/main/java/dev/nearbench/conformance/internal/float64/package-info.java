/** Cases for float64 points, for the metrics that are computed in float64, and for filters. */
@NullMarked
package dev.nearbench.conformance.internal.float64;

import org.jspecify.annotations.NullMarked;

/** A metric as three steps: prepare the points, score a pair, and report a distance. */
@NullMarked
package dev.nearbench.internal.metric;

import org.jspecify.annotations.NullMarked;

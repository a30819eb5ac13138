/** Indexes that are larger than the device, or spread over several. */
@NullMarked
package dev.nearbench.conformance.internal.shards;

import org.jspecify.annotations.NullMarked;

/** Studies: their files, and their expansion into cells. */
@NullMarked
package dev.nearbench.bench.internal.study;

import org.jspecify.annotations.NullMarked;

/** The descriptions of the two brute-force indexes. */
@NullMarked
package dev.nearbench.internal.bruteforce;

import org.jspecify.annotations.NullMarked;

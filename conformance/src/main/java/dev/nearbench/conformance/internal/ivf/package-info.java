/** The cases of the inverted file. */
@NullMarked
package dev.nearbench.conformance.internal.ivf;

import org.jspecify.annotations.NullMarked;

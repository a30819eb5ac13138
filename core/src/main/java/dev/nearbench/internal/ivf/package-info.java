/** The inverted file: its training, layout and contracts. */
@NullMarked
package dev.nearbench.internal.ivf;

import org.jspecify.annotations.NullMarked;

/** The search array and the search tree, over any backend's sorted runs. */
@NullMarked
package dev.nearbench.internal.dynamic;

import org.jspecify.annotations.NullMarked;

/** How an index describes itself to the harness, the commands and the conformance suite. */
@NullMarked
package dev.nearbench.internal.index;

import org.jspecify.annotations.NullMarked;

/**
 * The nearbench library: open a {@link dev.nearbench.Backend} with {@link dev.nearbench.Backends},
 * build an index on it, and search. Packages named {@code internal} may change in any release.
 */
@NullMarked
package dev.nearbench;

import org.jspecify.annotations.NullMarked;

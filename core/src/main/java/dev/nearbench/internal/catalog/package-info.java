/** The list of all indexes. */
@NullMarked
package dev.nearbench.internal.catalog;

import org.jspecify.annotations.NullMarked;

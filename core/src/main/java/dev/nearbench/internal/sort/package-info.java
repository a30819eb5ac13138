/** What the sorts of all backends share. */
@NullMarked
package dev.nearbench.internal.sort;

import org.jspecify.annotations.NullMarked;

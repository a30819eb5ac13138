/** What the readers and the writers share. */
@NullMarked
package dev.nearbench.io.internal;

import org.jspecify.annotations.NullMarked;

/** The file of a saved index. */
@NullMarked
package dev.nearbench.internal.file;

import org.jspecify.annotations.NullMarked;

/** Writing the commands' answers as CSV, NumPy arrays or ivecs. */
@NullMarked
package dev.nearbench.io.internal.write;

import org.jspecify.annotations.NullMarked;

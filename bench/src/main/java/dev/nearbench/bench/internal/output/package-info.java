/** Writing the commands' answers as CSV, NumPy arrays or ivecs. */
@NullMarked
package dev.nearbench.bench.internal.output;

import org.jspecify.annotations.NullMarked;

/** The choice among the methods of exact search, and the methods for unusual data and shapes. */
@NullMarked
package dev.nearbench.gpu.internal.bruteforce;

import org.jspecify.annotations.NullMarked;

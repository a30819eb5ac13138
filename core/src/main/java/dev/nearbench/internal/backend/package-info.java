/** The one implementation of {@code Backend}, and the engines that a kind of device gives it. */
@NullMarked
package dev.nearbench.internal.backend;

import org.jspecify.annotations.NullMarked;

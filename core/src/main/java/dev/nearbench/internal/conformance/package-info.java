/**
 * The conformance suite, run by JUnit and by {@code nearbench verify}, and its plain reference
 * implementations.
 */
@NullMarked
package dev.nearbench.internal.conformance;

import org.jspecify.annotations.NullMarked;

/**
 * The conformance suite, run by JUnit and by {@code nearbench verify}, and its plain reference
 * implementations.
 */
@NullMarked
package dev.nearbench.conformance.internal;

import org.jspecify.annotations.NullMarked;

/**
 * What all cases share: how they are declared, their assertions, data shapes and reference
 * distances.
 */
@NullMarked
package dev.nearbench.conformance.internal.support;

import org.jspecify.annotations.NullMarked;

/** What a run measured, and the statistics drawn from it. */
@NullMarked
package dev.nearbench.reports.internal.model;

import org.jspecify.annotations.NullMarked;

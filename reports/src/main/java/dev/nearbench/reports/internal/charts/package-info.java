/** Which charts a set of results calls for, and how they are drawn. */
@NullMarked
package dev.nearbench.reports.internal.charts;

import org.jspecify.annotations.NullMarked;

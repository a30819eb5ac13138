/** What follows from results: findings, verdicts on claims, and the comparison of two runs. */
@NullMarked
package dev.nearbench.reports.internal.analysis;

import org.jspecify.annotations.NullMarked;

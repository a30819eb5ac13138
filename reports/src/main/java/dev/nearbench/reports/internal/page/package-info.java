/** The report: one offline HTML page, its charts and its tables. */
@NullMarked
package dev.nearbench.reports.internal.page;

import org.jspecify.annotations.NullMarked;

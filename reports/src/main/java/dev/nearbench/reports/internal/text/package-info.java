/** What the commands print of results. */
@NullMarked
package dev.nearbench.reports.internal.text;

import org.jspecify.annotations.NullMarked;

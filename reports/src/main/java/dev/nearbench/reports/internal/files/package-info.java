/** The files of a run's folder. */
@NullMarked
package dev.nearbench.reports.internal.files;

import org.jspecify.annotations.NullMarked;

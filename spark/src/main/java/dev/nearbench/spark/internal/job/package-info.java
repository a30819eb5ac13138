/** The command line of the job's jar. */
@NullMarked
package dev.nearbench.spark.internal.job;

import org.jspecify.annotations.NullMarked;

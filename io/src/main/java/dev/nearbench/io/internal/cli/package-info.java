/**
 * The flags that the command line and the Spark job share. Only this package of io needs picocli.
 */
@NullMarked
package dev.nearbench.io.internal.cli;

import org.jspecify.annotations.NullMarked;

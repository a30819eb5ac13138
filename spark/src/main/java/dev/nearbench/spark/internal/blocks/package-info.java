/** Points divided into blocks, and the mail between them. It needs no Spark. */
@NullMarked
package dev.nearbench.spark.internal.blocks;

import org.jspecify.annotations.NullMarked;

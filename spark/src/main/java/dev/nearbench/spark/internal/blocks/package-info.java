/** Points divided into blocks, and the messages between them. It needs no Spark. */
@NullMarked
package dev.nearbench.spark.internal.blocks;

import org.jspecify.annotations.NullMarked;

package dev.nearbench.spark.internal.rdd;

import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.spark.internal.blocks.BlockSizing;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;

/** The {@code spark.nearbench.*} settings of a session. */
public record Settings(ExecutorResources resources, BlockSizing sizing) {
  public static final String BACKEND = "spark.nearbench.backend";
  public static final String BLOCKS = "spark.nearbench.blocks";
  public static final String BLOCK_SIZE = "spark.nearbench.blockSize";

  public static Settings of(SparkSession session) {
    String backend = session.conf().get(BACKEND, ExecutorResources.AUTO);
    if (!backend.equals(ExecutorResources.AUTO)) {
      BackendName.parse(backend);
    }
    String parallelism = Integer.toString(session.sparkContext().defaultParallelism());
    return new Settings(
        new ExecutorResources(backend),
        new BlockSizing(
            Integer.parseInt(
                setting(session, BLOCKS, parallelism, "[1-9]\\d{0,5}", "a number from 1")),
            JavaUtils.byteStringAsBytes(
                setting(session, BLOCK_SIZE, "16m", "(?i)[1-9]\\d{0,2}[km]b?", "1k to 999m"))));
  }

  private static String setting(
      SparkSession session, String key, String byDefault, String pattern, String advice) {
    String value = session.conf().get(key, byDefault);
    if (!value.matches(pattern)) {
      throw new IllegalArgumentException(key + " is '" + value + "'; use " + advice);
    }
    return value;
  }
}

package dev.nearbench.spark.internal.rdd;

import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.spark.internal.blocks.Grain;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;

/** What a session's configuration says to nearbench. */
public record Settings(ExecutorWorkplace place, Grain grain) {
  public static final String BACKEND = "spark.nearbench.backend";
  public static final String BLOCKS = "spark.nearbench.blocks";
  public static final String BLOCK_SIZE = "spark.nearbench.blockSize";

  public static Settings of(SparkSession session) {
    String backend = session.conf().get(BACKEND, ExecutorWorkplace.AUTO);
    if (!backend.equals(ExecutorWorkplace.AUTO)) {
      BackendName.parse(backend);
    }
    String parallelism = Integer.toString(session.sparkContext().defaultParallelism());
    return new Settings(
        new ExecutorWorkplace(backend),
        new Grain(
            Integer.parseInt(
                setting(session, BLOCKS, parallelism, "[1-9]\\d{0,5}", "a number from 1")),
            JavaUtils.byteStringAsBytes(
                setting(session, BLOCK_SIZE, "16m", "(?i)[1-9]\\d{0,2}[km]b?", "1k to 999m"))));
  }

  private static String setting(
      SparkSession session, String key, String usual, String pattern, String advice) {
    String value = session.conf().get(key, usual);
    if (!value.matches(pattern)) {
      throw new IllegalArgumentException(key + " is '" + value + "'; use " + advice);
    }
    return value;
  }
}

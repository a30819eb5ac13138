package dev.nearbench.spark.internal.rdd;

import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;

/** Starts the Spark session of one of the job's commands. */
public final class JobSession {
  private JobSession() {}

  /** Logs only warnings unless the user set a level, since Spark's usual log buries our output. */
  public static SparkSession open(SparkConf conf) {
    return SparkSession.builder()
        .config(conf.setIfMissing("spark.log.level", "WARN"))
        .getOrCreate();
  }
}

package dev.nearbench.spark.internal.job;

import dev.nearbench.spark.internal.rdd.JobSession;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Option;

/** Where a command's result goes. */
final class ResultFlags {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "A new folder for the result, in CSV or Parquet by its name.")
  private String out = "";

  /** Returns a session, if no result is in the way. */
  SparkSession open() throws IOException {
    SparkSession session = JobSession.open(new SparkConf().setAppName("nearbench"));
    if (files(session).exists(new Path(out))) {
      throw new IllegalArgumentException(out + " exists; give --out a new folder");
    }
    return session;
  }

  void write(Dataset<Row> result) throws IOException {
    try {
      if (TableFiles.isText(out)) {
        result
            .write()
            .option("header", true)
            .option("sep", TableFiles.usualDelimiter(out))
            .option("compression", TableFiles.compression(out))
            .csv(out);
      } else {
        result.write().parquet(out);
      }
    } finally {
      // A failed write leaves an empty folder, which would be in the way of the next attempt.
      FileSystem files = files(result.sparkSession());
      if (files.exists(new Path(out)) && files.listStatus(new Path(out)).length == 0) {
        files.delete(new Path(out), false);
      }
    }
  }

  private FileSystem files(SparkSession session) throws IOException {
    return new Path(out).getFileSystem(session.sparkContext().hadoopConfiguration());
  }
}

package dev.nearbench.spark.internal.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/**
 * The files behind a table's name. Their suffixes tell text from Parquet.
 *
 * @param pattern the name as a glob for Spark's readers
 * @param textName for a text table, the name whose suffix gives the format: its own, or its first
 *     part's
 */
record TableFiles(String pattern, Optional<String> textName) {
  private static final Pattern TEXT = Pattern.compile("(?i).*\\.(csv|tsv|txt)(\\.gz|\\.bz2)?/*");

  /** Treats the name as a glob only if no file has exactly that name. */
  static TableFiles find(String name, Configuration hadoop) throws IOException {
    FileSystem files = new Path(name).getFileSystem(hadoop);
    String pattern =
        files.exists(new Path(name)) ? name.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0") : name;
    FileStatus[] found = files.globStatus(new Path(pattern));
    if (found == null || found.length == 0) {
      throw new IllegalArgumentException(name + " does not exist");
    }
    List<String> parts = new ArrayList<>();
    for (FileStatus each : found) {
      for (RemoteIterator<LocatedFileStatus> below = files.listFiles(each.getPath(), true);
          below.hasNext(); ) {
        parts.add(below.next().getPath().getName());
      }
    }
    List<String> read = parts.stream().filter(part -> !part.matches("[_.].*")).toList();
    Optional<String> text =
        isText(name)
            ? Optional.of(name)
            : read.stream().findFirst().filter(first -> read.stream().allMatch(TableFiles::isText));
    for (String part : parts) {
      if (text.isPresent() && isText(part) && part.startsWith("_")) {
        throw new IllegalArgumentException(
            name + ": Spark would skip " + part + ", whose name starts with _; rename it");
      }
    }
    return new TableFiles(pattern, text);
  }

  static boolean isText(String name) {
    return TEXT.matcher(name).matches();
  }

  static String usualDelimiter(String name) {
    return name.matches("(?i).*\\.tsv[^/]*/*") ? "\t" : ",";
  }

  /** Returns the compression codec that a CSV file's suffix implies. */
  static String compression(String name) {
    return name.matches("(?i).*gz/*") ? "gzip" : name.matches("(?i).*bz2/*") ? "bzip2" : "none";
  }
}

package dev.nearbench.io.internal.read;

import dev.nearbench.internal.rows.RowMetadata;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text file of ids, one on each line. It may have a header, blank lines and comments. */
public final class AllowedIds {
  /** Spreadsheets and data frames add quotes, a fraction of zeros or empty fields. */
  private static final Pattern ID = Pattern.compile("\"?\\+?(\\d{1,18})(\\.0*)?\"?[,;\\s]*");

  private static final Pattern NOTHING = Pattern.compile("[,;\\s]*(#.*)?");

  private AllowedIds() {}

  /**
   * Returns the points that a file allows.
   *
   * @param data the rows of the data's file, which the ids number. One that holds no point is
   *     passed over
   */
  public static BitSet read(Path file, RowMetadata data, int points) {
    return PointFile.withFileInErrors(
        file,
        () -> {
          BitSet allowed = new BitSet();
          int rows = data.fileRow(points);
          try (LineNumberReader in =
              new LineNumberReader(
                  new InputStreamReader(
                      new ReadContext(file, new Columns(""), note -> {}).openText(),
                      StandardCharsets.UTF_8))) {
            for (String line; (line = in.readLine()) != null; ) {
              String text = line.replace("\uFEFF", "").strip();
              Matcher id = ID.matcher(text);
              if (id.matches() && Long.parseLong(id.group(1)) < rows) {
                int point = data.pointAt(Integer.parseInt(id.group(1)));
                if (point >= 0) {
                  allowed.set(point);
                }
              } else if (!NOTHING.matcher(text).matches()
                  && !(in.getLineNumber() == 1 && text.matches("[^\\d\\x00]+"))) {
                throw new IllegalArgumentException(
                    "line "
                        + in.getLineNumber()
                        + " is "
                        + NumberText.quoted(text)
                        + "; give one id from 0 to "
                        + (rows - 1)
                        + " on each line");
              }
            }
          }
          return allowed;
        });
  }
}

package dev.nearbench.io.internal.read;

import dev.nearbench.Points;
import dev.nearbench.internal.rows.SourcePoints;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;

/** Ground truth as a matrix of ids, in any format that points are read from. */
final class TruthFile {
  private TruthFile() {}

  /** Reads the ids, and checks that they are of files with these numbers of rows. */
  static Dataset.Truth read(Path file, int dataRows, int queryRows) {
    ReadContext context = new ReadContext(file, new Columns("1-").forPairs(), note -> {});
    Points matrix =
        PointFile.suffix(file).matches("i?bin")
            ? PointFile.withFileInErrors(file, () -> VectorFiles.truth(context).finish(List.of()))
                .points()
            : PointFile.read(context, Hdf5File.TRUTH).points();
    if (matrix.size() != queryRows) {
      throw new IllegalArgumentException(
          file + " has " + matrix.size() + " rows, but there are " + queryRows + " queries");
    }
    double[] ids = SourcePoints.doublesOf(matrix);
    for (int at = 0; at < ids.length; at++) {
      if (ids[at] != (int) ids[at] || ids[at] < 0 || ids[at] >= dataRows) {
        throw new IllegalArgumentException(
            file
                + ": row "
                + at / matrix.dim()
                + " has "
                + ids[at]
                + ", but the data's ids are 0 to "
                + (dataRows - 1));
      }
    }
    return new Dataset.Truth(DoubleStream.of(ids).mapToInt(id -> (int) id).toArray(), matrix.dim());
  }
}

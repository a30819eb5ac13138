package dev.nearbench.io.internal.read;

import dev.nearbench.Points;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.text.ColumnNames;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Reads queries into the columns of some data: by name where both have names, and otherwise by
 * their positions in the two files.
 *
 * @param names the data's names for its coordinates, or empty
 */
record QueryMatcher(String dataName, int dim, List<String> names, FileOrder order) {
  /** How the data's file ordered its coordinates. Only latitude and longitude are ever swapped. */
  enum FileOrder {
    SAME,
    SWAPPED,
    UNKNOWN
  }

  static QueryMatcher of(ReadContext context, PointFile data) {
    return new QueryMatcher(
        context.file().toString(),
        data.points().dim(),
        data.names(),
        context.swapped() ? FileOrder.SWAPPED : FileOrder.SAME);
  }

  static QueryMatcher of(String dataName, Points data) {
    return new QueryMatcher(
        dataName, data.dim(), SourcePoints.metadataOf(data).names(), FileOrder.UNKNOWN);
  }

  PointFile read(Path file, Columns columns, Consumer<String> notes) {
    ReadContext context = new ReadContext(file, columns.forQueries(names), notes);
    PointFile queries = PointFile.read(context, Hdf5File.QUERIES);
    if (queries.points().dim() != dim) {
      throw new IllegalArgumentException(
          "%s has %s columns, but %s has %s; choose the coordinates with --columns"
              .formatted(dataName, dim, file, queries.points().dim()));
    }
    boolean geographic = ColumnNames.latitudeAndLongitude(queries.names());
    if (geographic && ColumnNames.longitudeAndLatitude(names)) {
      ColumnNames.checkSameDirections(names, queries.swapped().names());
      return queries.swapped();
    }
    if (geographic != ColumnNames.latitudeAndLongitude(names)) {
      return geographic ? forPlainData(context, queries) : forGeographicData(context, queries);
    }
    if (geographic) {
      ColumnNames.checkSameDirections(names, queries.names());
    }
    List<String> ours = queries.names().stream().map(QueryMatcher::canonical).toList();
    List<String> theirs = names.stream().map(QueryMatcher::canonical).toList();
    if (!ours.equals(theirs)
        && !theirs.isEmpty()
        && IntStream.range(0, ours.size())
            .anyMatch(i -> theirs.contains(ours.get(i)) && !theirs.get(i).equals(ours.get(i)))) {
      throw new IllegalArgumentException(
          "the two files have their columns in different orders; name them with --columns");
    }
    return queries;
  }

  /** Places queries that do not say which of their columns is the latitude. */
  private PointFile forGeographicData(ReadContext context, PointFile queries) {
    if (context.columns().choice().isEmpty()) {
      if (order == FileOrder.UNKNOWN) {
        throw new IllegalArgumentException(
            context.file()
                + " does not say which column is the latitude; name its columns, or number them latitude first: --columns 1,2 or --columns 2,1");
      }
      if (!queries.names().isEmpty()) {
        throw unmatched(context, queries);
      }
    }
    return order == FileOrder.SWAPPED ? queries.swapped() : queries;
  }

  /**
   * Places queries in latitude and longitude, when the data does not say which of its own is which.
   */
  private PointFile forPlainData(ReadContext context, PointFile queries) {
    if (context.swapped() || (!names.isEmpty() && context.columns().choice().isEmpty())) {
      throw unmatched(context, queries);
    }
    return queries;
  }

  private IllegalArgumentException unmatched(ReadContext context, PointFile queries) {
    return new IllegalArgumentException(
        "%s has %s, but %s has %s; name latitude and longitude in both, or choose by number with --columns, latitude first"
            .formatted(
                dataName,
                names.isEmpty() ? "no names" : String.join(", ", names),
                context.file(),
                String.join(", ", queries.names())));
  }

  private static String canonical(String name) {
    if (ColumnNames.isLatitude(name)) {
      return "latitude";
    }
    return ColumnNames.isLongitude(name) ? "longitude" : name.toLowerCase(Locale.ROOT);
  }
}

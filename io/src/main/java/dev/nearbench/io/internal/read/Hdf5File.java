package dev.nearbench.io.internal.read;

import dev.nearbench.Metric;
import dev.nearbench.internal.Heap;
import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.dataset.ContiguousDataset;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * An HDF5 file in the layout of ann-benchmarks.
 *
 * @param distance the file's name for its metric
 */
record Hdf5File(Path file, String distance, boolean hasQueries, boolean hasTruth) {
  static final String DATA = "train";
  static final String QUERIES = "test";
  static final String TRUTH = "neighbors";
  private static final int SLICE_VALUES = 1 << 20;
  private static final Map<String, Metric> METRICS =
      Map.of(
          "euclidean",
          Metric.L2,
          "angular",
          Metric.COSINE,
          "cosine",
          Metric.COSINE,
          "normalized",
          Metric.COSINE,
          "ip",
          Metric.INNER_PRODUCT,
          "dot",
          Metric.INNER_PRODUCT);

  /** Returns what a file holds, if it is named as HDF5. */
  static Optional<Hdf5File> describe(Path file) {
    if (!Set.of("hdf5", "h5").contains(PointFile.suffix(file))) {
      return Optional.empty();
    }
    return PointFile.withFileInErrors(
        file,
        () ->
            withOpenFile(
                file,
                hdf ->
                    Optional.of(
                        new Hdf5File(
                            file,
                            Optional.ofNullable(hdf.getAttribute("distance"))
                                .map(Attribute::getData)
                                .map(String::valueOf)
                                .orElse("euclidean"),
                            hdf.getChildren().containsKey(QUERIES),
                            hdf.getChildren().containsKey(TRUTH)))));
  }

  /**
   * Returns the rows and the dimension of a file's data, whatever its name, once its queries are
   * seen to fit.
   */
  static List<Integer> shape(Path file) {
    return withOpenFile(
        file,
        hdf -> {
          int[] data = matrix(hdf, DATA).getDimensions();
          int[] queries = matrix(hdf, QUERIES).getDimensions();
          if (queries[1] != data[1] || matrix(hdf, TRUTH).getDimensions()[0] != queries[0]) {
            throw new IllegalArgumentException(
                "its 'train', 'test' and 'neighbors' do not fit each other");
          }
          for (String name : List.of(DATA, QUERIES, TRUTH)) {
            if (matrix(hdf, name) instanceof ContiguousDataset stored
                && stored.getDataAddress() + stored.getSizeInBytes() > hdf.size()) {
              throw ReadContext.cutShort();
            }
          }
          return List.of(data[0], data[1]);
        });
  }

  boolean isAngular() {
    return Metric.COSINE.equals(METRICS.get(distance));
  }

  Metric metric() {
    return Optional.ofNullable(METRICS.get(distance))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    file
                        + ": its metric is "
                        + NumberText.quoted(distance)
                        + ", which nearbench lacks; choose another with --metric"));
  }

  /** Returns the ground truth, if there is one for the metric. */
  Optional<Dataset.Truth> truth(Metric metric, int size, int queries) {
    if (!hasTruth || !metric.equals(METRICS.get(distance))) {
      return Optional.empty();
    }
    return PointFile.withFileInErrors(
        file,
        () ->
            withOpenFile(
                file,
                hdf -> {
                  io.jhdf.api.Dataset neighbours = matrix(hdf, TRUTH);
                  int depth = neighbours.getDimensions()[1];
                  Object flat = readWhole(neighbours);
                  double[] ids =
                      IntStream.range(0, Array.getLength(flat))
                          .mapToDouble(at -> number(flat, at))
                          .toArray();
                  if (ids.length != (long) queries * depth
                      || DoubleStream.of(ids).anyMatch(id -> !(id >= 0 && id < size))) {
                    throw new IllegalArgumentException(
                        "its 'neighbors' do not fit its 'train' and 'test'; name a QUERIES file to search without them");
                  }
                  return Optional.of(
                      new Dataset.Truth(
                          DoubleStream.of(ids).mapToInt(id -> (int) id).toArray(), depth));
                }));
  }

  static Coordinates read(ReadContext context, String name) throws IOException {
    long bytes = context.size();
    return withOpenFile(
        context.file(),
        hdf -> {
          io.jhdf.api.Dataset stored = matrix(hdf, name);
          int rows = stored.getDimensions()[0];
          int dim = stored.getDimensions()[1];
          Coordinates points = context.choose(dim);
          boolean sliced = stored instanceof ContiguousDataset;
          if (sliced && stored.getSizeInBytes() > bytes) {
            throw ReadContext.cutShort();
          }
          points.reserve(
              rows,
              stored.getJavaType() == float.class || stored.getDataType().getSize() < Float.BYTES
                  ? NumberType.FLOAT32
                  : NumberType.FLOAT64);
          if (sliced) {
            readSlices(stored, points, context.meter(stored.getSizeInBytes()));
          } else {
            Object flat = readWhole(stored);
            IntStream.range(0, rows)
                .forEach(row -> points.put(row, column -> number(flat, row * dim + column)));
          }
          return points;
        });
  }

  private static void readSlices(
      io.jhdf.api.Dataset stored, Coordinates points, LongConsumer meter) {
    int rows = stored.getDimensions()[0];
    int dim = stored.getDimensions()[1];
    for (int first = 0, count; first < rows; first += count) {
      count = Math.min(SLICE_VALUES / dim, rows - first);
      Object[] slice = (Object[]) stored.getData(new long[] {first, 0}, new int[] {count, dim});
      for (int i = 0; i < count; i++) {
        Object row = slice[i];
        points.put((long) first + i, column -> number(row, column));
      }
      meter.accept((long) count * dim * stored.getDataType().getSize());
    }
  }

  /** jHDF reads a chunked dataset only as a whole, through a buffer as large. */
  private static Object readWhole(io.jhdf.api.Dataset stored) {
    Heap.check(
        "its '" + stored.getName() + "' and their buffers", 3.0 * stored.getSizeInBytes(), "");
    return stored.getDataFlat();
  }

  private static double number(Object array, int at) {
    return array instanceof float[] floats
        ? floats[at]
        : ((Number) Array.get(array, at)).doubleValue();
  }

  private static io.jhdf.api.Dataset matrix(HdfFile hdf, String name) {
    if (!(hdf.getChildren().get(name) instanceof io.jhdf.api.Dataset stored)
        || stored.getDimensions().length != 2) {
      throw new IllegalArgumentException(
          "it has no two-dimensional dataset '" + name + "', as ann-benchmarks' files do");
    }
    return stored;
  }

  private static <T> T withOpenFile(Path file, Function<HdfFile, T> use) {
    try (HdfFile hdf = new HdfFile(file)) {
      return use.apply(hdf);
    } catch (OutOfMemoryError e) {
      throw new IllegalArgumentException(
          "it is damaged, or needs a larger Java heap, as from JAVA_OPTS=-Xmx32g", e);
    } catch (RuntimeException e) {
      // On a damaged file jHDF throws exceptions of any kind.
      boolean ours =
          e instanceof IllegalArgumentException
              && e.getStackTrace()[0].getClassName().startsWith("dev.nearbench");
      throw ours
          ? e
          : new IllegalArgumentException(
              "it is damaged, or not HDF5 of numbers that can be read (" + e + ")", e);
    }
  }
}

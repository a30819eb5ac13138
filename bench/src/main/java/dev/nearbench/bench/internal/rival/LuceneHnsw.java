package dev.nearbench.bench.internal.rival;

import dev.nearbench.Backend;
import dev.nearbench.KnnPlugin;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.workload.Scratch;
import dev.nearbench.internal.Workers;
import dev.nearbench.reports.internal.model.RunInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.util.Version;

/**
 * Lucene's HNSW as its authors advise for the quickest search: one segment, in mapped files. Each
 * thread indexes a segment of its own, and all of them then merge those.
 */
final class LuceneHnsw implements JavaLibrary {
  private static final String VECTOR = "vector";
  private static final String ID = "id";

  /** Just under Lucene's limit for one thread's unflushed segment. */
  private static final int BUFFER_MB = 1900;

  private static final int FIRST_SIMD_JDK = 20;
  private static final int LAST_SIMD_JDK = 22;

  /** It would warn that it has no SIMD, which the report says. */
  private static final Logger LOG = Logger.getLogger("org.apache.lucene");

  LuceneHnsw() {
    LOG.setLevel(Level.SEVERE);
  }

  @Override
  public RunInfo.Library version() {
    int jdk = Runtime.version().feature();
    return new RunInfo.Library(
        "Lucene " + Version.LATEST, jdk < FIRST_SIMD_JDK || jdk > LAST_SIMD_JDK);
  }

  @Override
  public KnnPlugin.Index build(
      Backend backend, Points data, Metric metric, Map<String, String> parameters) {
    Workers workers = new Workers(backend.device().computeUnits(), Optional.empty());
    ExecutorService mergers = Executors.newFixedThreadPool(workers.threads());
    try {
      Path folder = Scratch.newFolder();
      Directory directory = new MMapDirectory(folder);
      try (IndexWriter writer =
          new IndexWriter(directory, config(parameters, workers.threads(), mergers))) {
        workers.forBlocks(data.size(), 64, (first, end) -> add(writer, data, first, end, metric));
        writer.forceMerge(1);
      }
      DirectoryReader reader = DirectoryReader.open(directory);
      int[] ids = new int[data.size()];
      NumericDocValues stored = reader.leaves().get(0).reader().getNumericDocValues(ID);
      for (int document = 0; document < ids.length; document++) {
        ids[stored.nextDoc()] = (int) stored.longValue();
      }
      long bytes = 0;
      for (String file : directory.listAll()) {
        bytes += directory.fileLength(file);
      }
      return new Segment(folder, new IndexSearcher(reader), ids, bytes, metric, workers, 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      mergers.shutdown();
    }
  }

  private static IndexWriterConfig config(
      Map<String, String> parameters, int threads, ExecutorService mergers) {
    KnnVectorsFormat format =
        new AnyDimension(
            new Lucene99HnswVectorsFormat(
                JavaLibrary.count(parameters, "M"),
                JavaLibrary.count(parameters, "ef_construction"),
                threads,
                threads > 1 ? mergers : null));
    return new IndexWriterConfig()
        .setRAMBufferSizeMB(BUFFER_MB)
        .setUseCompoundFile(false)
        .setMergeScheduler(new SerialMergeScheduler())
        .setCodec(
            new Lucene912Codec() {
              @Override
              public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                return format;
              }
            });
  }

  private static void add(IndexWriter writer, Points data, int first, int end, Metric metric) {
    VectorSimilarityFunction similarity =
        metric.equals(Metric.L2)
            ? VectorSimilarityFunction.EUCLIDEAN
            : metric.equals(Metric.COSINE)
                ? VectorSimilarityFunction.DOT_PRODUCT
                : VectorSimilarityFunction.MAXIMUM_INNER_PRODUCT;
    try {
      for (int row = first; row < end; row++) {
        writer.addDocument(
            List.of(
                new KnnFloatVectorField(VECTOR, JavaLibrary.vector(data, row, metric), similarity),
                new NumericDocValuesField(ID, row)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Lifts the default limit of 1,024 dimensions, in the way that Lucene provides. */
  private static final class AnyDimension extends KnnVectorsFormat {
    private final KnnVectorsFormat format;

    AnyDimension(KnnVectorsFormat format) {
      super(format.getName());
      this.format = format;
    }

    @Override
    public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
      return format.fieldsWriter(state);
    }

    @Override
    public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
      return format.fieldsReader(state);
    }

    @Override
    public int getMaxDimensions(String field) {
      return Integer.MAX_VALUE;
    }
  }

  /**
   * The merged index.
   *
   * @param ids the row of each document
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Segment(
      Path folder,
      IndexSearcher searcher,
      int[] ids,
      long fileBytes,
      Metric metric,
      Workers workers,
      int beam)
      implements KnnPlugin.Index {
    @Override
    public KnnPlugin.Index with(Map<String, String> parameters) {
      return new Segment(
          folder, searcher, ids, fileBytes, metric, workers, JavaLibrary.count(parameters, "ef"));
    }

    @Override
    public int[] search(Points queries, int k) {
      return JavaLibrary.searchEach(
          workers,
          queries.size(),
          k,
          query -> nearest(JavaLibrary.vector(queries, query, metric), k));
    }

    private IntStream nearest(float[] query, int k) {
      try {
        return Stream.of(
                searcher.search(new KnnFloatVectorQuery(VECTOR, query, Math.max(k, beam)), k)
                    .scoreDocs)
            .mapToInt(found -> ids[found.doc]);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public OptionalLong bytes() {
      return OptionalLong.of(fileBytes);
    }

    @Override
    public void close() {
      workers.close();
      try {
        searcher.getIndexReader().close();
        Scratch.delete(folder);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}

package dev.nearbench.bench.internal.data;

import dev.nearbench.internal.CacheFolder;
import dev.nearbench.io.internal.read.Dataset;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A published data set in the layout of ann-benchmarks. Its name ends with its dimension and its
 * metric.
 *
 * @param rows the number of points in its training set
 */
public record StandardSet(Publisher publisher, String name, int rows) {
  public static final List<StandardSet> ALL =
      List.of(
          new StandardSet(Publisher.ANN_BENCHMARKS, "sift-128-euclidean", 1_000_000),
          new StandardSet(Publisher.ANN_BENCHMARKS, "gist-960-euclidean", 1_000_000),
          new StandardSet(Publisher.ANN_BENCHMARKS, "glove-25-angular", 1_183_514),
          new StandardSet(Publisher.ANN_BENCHMARKS, "glove-50-angular", 1_183_514),
          new StandardSet(Publisher.ANN_BENCHMARKS, "glove-100-angular", 1_183_514),
          new StandardSet(Publisher.ANN_BENCHMARKS, "glove-200-angular", 1_183_514),
          new StandardSet(Publisher.ANN_BENCHMARKS, "deep-image-96-angular", 9_990_000),
          new StandardSet(Publisher.ANN_BENCHMARKS, "fashion-mnist-784-euclidean", 60_000),
          new StandardSet(Publisher.ANN_BENCHMARKS, "mnist-784-euclidean", 60_000),
          new StandardSet(Publisher.ANN_BENCHMARKS, "nytimes-256-angular", 290_000),
          new StandardSet(Publisher.VIBE, "yahoo-minilm-384-normalized", 677_305),
          new StandardSet(Publisher.VIBE, "arxiv-nomic-768-normalized", 1_344_643),
          new StandardSet(Publisher.VIBE, "agnews-mxbai-1024-euclidean", 769_382),
          new StandardSet(Publisher.VIBE, "imagenet-clip-512-normalized", 1_281_167),
          new StandardSet(Publisher.VIBE, "glove-200-cosine", 1_192_514),
          new StandardSet(Publisher.VIBE, "laion-clip-512-normalized", 1_000_448),
          new StandardSet(Publisher.VIBE, "llama-128-ip", 256_921));

  /** Who publishes a set, and the address of the folder that holds it. */
  public enum Publisher {
    ANN_BENCHMARKS("ann-benchmarks", "https://ann-benchmarks.com"),
    VIBE("VIBE", "https://huggingface.co/datasets/vector-index-bench/vibe/resolve/main");

    private final String title;
    private final String address;

    Publisher(String title, String address) {
      this.title = title;
      this.address = address;
    }

    public String address() {
      return address;
    }

    @Override
    public String toString() {
      return title;
    }
  }

  public static Optional<StandardSet> named(String name) {
    return ALL.stream().filter(set -> set.name.equals(name)).findFirst();
  }

  /**
   * Returns the file that a study's {@code data} stands for: the one of that name, or else a
   * standard set's.
   */
  public static Path fileOf(String data) {
    return named(data)
        .filter(set -> !Files.isRegularFile(Path.of(data)))
        .map(StandardSet::file)
        .orElse(Path.of(data));
  }

  public int dim() {
    return Integer.parseInt(name.replaceFirst(".*-(\\d+)-\\w+", "$1"));
  }

  /** Returns where the set is kept. Nothing is there until it is whole and checked. */
  public Path file() {
    return CacheFolder.path().resolve("data").resolve(name + ".hdf5");
  }

  /** Downloads the set from a folder on the web, or goes on with an earlier download. */
  public void fetch(String folder, Consumer<String> progress) throws IOException {
    new Download(URI.create(folder.replaceFirst("/*$", "/") + name + ".hdf5"), file(), progress)
        .run(this::check);
  }

  private void check(Path downloaded) {
    List<Integer> shape = Dataset.benchmarkShape(downloaded);
    if (!shape.equals(List.of(rows, dim()))) {
      throw new IllegalArgumentException(
          "it has "
              + shape.get(0)
              + " points of dimension "
              + shape.get(1)
              + ", not "
              + rows
              + " of "
              + dim());
    }
  }
}

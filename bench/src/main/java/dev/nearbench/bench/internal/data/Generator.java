package dev.nearbench.bench.internal.data;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.Points;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.rows.JoinedRows;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Seeded point sets. A smaller set is the start of a larger one, and the bits are the same on every
 * machine, since {@link Random} and {@link StrictMath} are fully specified.
 */
public enum Generator {
  /** Uniform in the unit cube. */
  UNIFORM {
    @Override
    RowMaker shape(Random random, int dim) {
      return (rows, into, at) -> {
        for (int j = 0; j < dim; j++) {
          into[at + j] = rows.nextFloat();
        }
      };
    }
  },

  /** Gaussian clusters around 100 uniform centres. */
  CLUSTERS {
    @Override
    RowMaker shape(Random random, int dim) {
      double[] centres = random.doubles(100L * dim).toArray();
      double sigma = dim <= 16 ? 0.01 : 0.05;
      return (rows, into, at) -> {
        int centre = rows.nextInt(100) * dim;
        for (int j = 0; j < dim; j++) {
          into[at + j] = (float) (centres[centre + j] + sigma * rows.nextGaussian());
        }
      };
    }
  },

  /** A smooth sheet: two free coordinates, and a wave over them in each of the others. */
  SURFACE {
    @Override
    RowMaker shape(Random random, int dim) {
      double[] waves = random.doubles(3L * dim).toArray();
      return (rows, into, at) -> {
        float u = rows.nextFloat();
        float v = rows.nextFloat();
        for (int j = 0; j < dim; j++) {
          double turns = 2 * waves[3 * j] * u + 2 * waves[3 * j + 1] * v + waves[3 * j + 2];
          into[at + j] =
              j == 0 ? u : j == 1 ? v : (float) (0.5 + 0.25 * StrictMath.sin(2 * Math.PI * turns));
        }
      };
    }
  },

  /** Copies of 1,000 uniform points. */
  DUPLICATES {
    @Override
    RowMaker shape(Random random, int dim) {
      double[] originals = random.doubles(1000L * dim).toArray();
      return (rows, into, at) -> {
        int original = rows.nextInt(1000) * dim;
        for (int j = 0; j < dim; j++) {
          into[at + j] = (float) originals[original + j];
        }
      };
    }
  },

  /** A sphere, with the queries deep inside it, where very many points are almost equally near. */
  AWAY {
    @Override
    RowMaker shape(Random random, int dim) {
      return (rows, into, at) -> onSphere(rows, dim, 0.5, into, at);
    }

    @Override
    RowMaker queryShape(Random random, int dim) {
      return (rows, into, at) ->
          onSphere(rows, dim, 0.25 * StrictMath.pow(rows.nextDouble(), 1.0 / dim), into, at);
    }
  },
  /**
   * A curved sheet of few dimensions with a little noise, on which approximate search behaves as on
   * embeddings.
   */
  MANIFOLD {
    @Override
    RowMaker shape(Random random, int dim) {
      return new Manifold(random, dim);
    }
  },

  /** Twenty clusters, each of which is a speck beside the gaps between them. */
  TIGHT {
    @Override
    RowMaker shape(Random random, int dim) {
      double[] centres = gaussians(random, 20 * dim);
      return (rows, into, at) -> about(centres, rows.nextInt(20), 0.003, rows, into, at, dim);
    }
  },

  /** Standard normal, but for a first coordinate of a far larger scale. */
  STEPPED {
    @Override
    RowMaker shape(Random random, int dim) {
      double[] origin = new double[dim];
      return (rows, into, at) -> {
        about(origin, 0, 1, rows, into, at, dim);
        into[at] = 10_000f * rows.nextInt(10);
      };
    }
  },

  /** Three rows in ten are copies of one point, and the rest lie in 1,000 wide clusters. */
  HEAVY {
    @Override
    RowMaker shape(Random random, int dim) {
      double[] centres = gaussians(random, 1001 * dim);
      return (rows, into, at) -> {
        boolean copy = rows.nextInt(10) < 3;
        about(centres, copy ? 1000 : rows.nextInt(1000), copy ? 0 : 0.5, rows, into, at, dim);
      };
    }
  },

  /** Clusters of very uneven size, whose density rises sharply towards their centres. */
  GALAXY {
    @Override
    RowMaker shape(Random random, int dim) {
      double[] centres = gaussians(random, 1000 * dim);
      return (rows, into, at) -> {
        double u = rows.nextDouble();
        double v = rows.nextDouble();
        about(centres, (int) (1000 * u * u), 0.2 * v * v * v * v, rows, into, at, dim);
      };
    }
  };

  private static final int BLOCK_ROWS = 1024;

  interface RowMaker {
    void make(Random rows, float[] into, int at);
  }

  /** Draws what all of a seed's rows share, such as the centres of clusters. */
  abstract RowMaker shape(Random random, int dim);

  RowMaker queryShape(Random random, int dim) {
    return shape(random, dim);
  }

  private static double[] gaussians(Random random, int count) {
    return DoubleStream.generate(random::nextGaussian).limit(count).toArray();
  }

  /** Draws a row from a normal distribution about one of some centres. */
  private static void about(
      double[] centres, int centre, double sigma, Random random, float[] into, int at, int dim) {
    for (int j = 0; j < dim; j++) {
      into[at + j] = (float) (centres[centre * dim + j] + sigma * random.nextGaussian());
    }
  }

  private static void onSphere(Random random, int dim, double radius, float[] into, int at) {
    double squared = Double.MIN_NORMAL;
    for (int j = at; j < at + dim; j++) {
      into[j] = (float) random.nextGaussian();
      squared += (double) into[j] * into[j];
    }
    for (int j = at; j < at + dim; j++) {
      into[j] = (float) (0.5 + radius * into[j] / Math.sqrt(squared));
    }
  }

  /** Returns the generator that a user's word names. */
  public static Optional<Generator> named(String name) {
    return Arrays.stream(values())
        .filter(generator -> generator.toString().equals(name))
        .findFirst();
  }

  /** Returns points. Stream 0 of a seed is the data, and the others are independent queries. */
  public Points points(int count, int dim, long seed, int stream) {
    RowSource rows = rows(count, dim, seed, stream);
    return (long) count * dim > Checks.MAX_ARRAY
        ? new SourcePoints(JoinedRows.copyOf(rows), RowMetadata.NONE)
        : Points.of(rows.array(), dim);
  }

  /** Returns the same points as rows that are made as they are read, and so need no memory. */
  public RowSource rows(long count, int dim, long seed, int stream) {
    Random shared = Seeds.random(seed, -1, 0);
    return new Rows(
        stream == 0 ? shape(shared, dim) : queryShape(shared, dim), count, dim, seed, stream);
  }

  /** Each block of rows has a random sequence of its own, so any part can be made alone. */
  private record Rows(RowMaker maker, long size, int dim, long seed, int stream)
      implements RowSource {
    @Override
    public boolean isOnHost() {
      return true;
    }

    @Override
    public void read(long first, int count, float[] target, int offset) {
      IntStream.range((int) (first / BLOCK_ROWS), ceilDiv(first + count, BLOCK_ROWS))
          .parallel()
          .forEach(
              block -> {
                Random random = new UnsharedRandom(Seeds.bits(seed, stream, block));
                for (long row = (long) block * BLOCK_ROWS;
                    row < Math.min(first + count, (block + 1L) * BLOCK_ROWS);
                    row++) {
                  if (row < first) {
                    maker.make(random, new float[dim], 0);
                  } else {
                    maker.make(random, target, offset + (int) (row - first) * dim);
                  }
                }
              });
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

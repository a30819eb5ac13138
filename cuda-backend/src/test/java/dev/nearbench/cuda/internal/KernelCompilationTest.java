package dev.nearbench.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.nearbench.KeyType;
import dev.nearbench.Metric;
import dev.nearbench.Variant;
import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.gpu.internal.GpuGauges;
import dev.nearbench.gpu.internal.bruteforce.FewQueriesSearch;
import dev.nearbench.gpu.internal.copies.CopyRanks;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.dynamic.DeviceRun;
import dev.nearbench.gpu.internal.float64.DeviceQueries;
import dev.nearbench.gpu.internal.float64.GpuFloat64Store;
import dev.nearbench.gpu.internal.graph.GraphPrograms;
import dev.nearbench.gpu.internal.kdtree.AxisLists;
import dev.nearbench.gpu.internal.kdtree.BucketTree;
import dev.nearbench.gpu.internal.kdtree.MedianTree;
import dev.nearbench.gpu.internal.kmeans.GpuPartitioner;
import dev.nearbench.gpu.internal.knn.KnnPrograms;
import dev.nearbench.gpu.internal.knn.TensorTile;
import dev.nearbench.gpu.internal.lists.ListPrograms;
import dev.nearbench.gpu.internal.lists.ListTile;
import dev.nearbench.gpu.internal.peaks.PeaksPrograms;
import dev.nearbench.gpu.internal.permutation.InvertedFile;
import dev.nearbench.gpu.internal.permutation.Pivots;
import dev.nearbench.gpu.internal.points.PointPreparation;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.range.MatchLists;
import dev.nearbench.gpu.internal.sort.SortPrograms;
import dev.nearbench.gpu.internal.spatial.Orders;
import dev.nearbench.gpu.internal.spatial.RowLayout;
import dev.nearbench.gpu.internal.spatial.WalkPrograms;
import dev.nearbench.gpu.internal.spatial.WalkPrograms.Kind;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.peaks.PairPass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Needs NVRTC but no GPU. */
class KernelCompilationTest {
  /** As they are specialised for CUDA, where every card allows groups of 1024. */
  private static List<Program> portable() {
    return Stream.of(
            List.of(
                PointPreparation.CHECK,
                PointPreparation.NORMALISE,
                GpuFloat64Store.ROUND,
                DeviceQueries.program(Metric.L1),
                DeviceQueries.program(Metric.LINF),
                DeviceQueries.program(Metric.INNER_PRODUCT),
                DeviceQueries.program(Metric.periodic(1)),
                CudaStream.COPIER,
                GpuGauges.PROBES),
            new KnnPrograms(1024).all(),
            spatial(),
            peaks(),
            lists(ListTile.PORTABLE, 8),
            graph(GraphPrograms.Guide.EXACT),
            graph(GraphPrograms.Guide.CODES),
            List.of(
                GraphPrograms.BUILD,
                ListPrograms.PLAN,
                ListPrograms.TRIANGLE,
                GpuPartitioner.UPDATE,
                CopyRanks.PROGRAM,
                FewQueriesSearch.program(1024, Score.LP)),
            List.of(
                InvertedFile.program(1024),
                Pivots.program(Score.LP),
                TopK.smallestColumnsProgram(32),
                TopK.smallestColumnsProgram(1024),
                TopK.merging(1024, true),
                TopK.merging(1024, false)),
            SortPrograms.all(1024),
            List.of(
                Scans.program(1024),
                DeviceRun.program(1024, KeyType.INT),
                DeviceRun.program(1024, KeyType.LONG)))
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  private static List<Program> spatial() {
    List<Program> all =
        new ArrayList<>(List.of(Orders.PROGRAM, MatchLists.PROGRAM, MedianTree.PROGRAM));
    for (Variant variant : Variant.values()) {
      all.add(AxisLists.program(1024, variant));
    }
    RowLayout narrow = new RowLayout(1);
    RowLayout wide = new RowLayout(16);
    all.addAll(
        List.of(
            narrow.program(),
            wide.program(),
            BucketTree.finisher(1024, narrow),
            BucketTree.finisher(1024, new RowLayout(4)),
            BucketTree.finisher(1024, wide),
            new WalkPrograms(Kind.R_TREE_OF_BOXES, new RowLayout(8)).range(Score.LINF, true)));
    for (Kind kind : List.of(Kind.BUCKETS, Kind.MEDIANS, Kind.R_TREE, Kind.SHIFTED)) {
      all.add(new WalkPrograms(kind, narrow).single(Score.LP, 1));
      all.add(new WalkPrograms(kind, wide).single(Score.L1, 121));
      all.add(new WalkPrograms(kind, wide).shared(Score.LINF));
    }
    for (Kind kind : List.of(Kind.BUCKETS, Kind.MEDIANS, Kind.R_TREE)) {
      all.add(new WalkPrograms(kind, wide).range(Score.L2, false));
    }
    for (Kind kind : List.of(Kind.BUCKETS, Kind.R_TREE)) {
      all.add(new WalkPrograms(kind, narrow).packets(Score.LP, 101));
      all.add(new WalkPrograms(kind, wide).packets(Score.L2, 16));
    }
    return all;
  }

  private static List<Program> peaks() {
    List<Program> all =
        new ArrayList<>(List.of(PeaksPrograms.GRAPH, PeaksPrograms.denser(new RowLayout(2))));
    for (PairPass.Step step : PairPass.Step.values()) {
      all.add(new PeaksPrograms(1024).matrix(step));
      all.add(new PeaksPrograms(1024).tiles(step));
      if (step != PairPass.Step.NEAREST) {
        all.add(PeaksPrograms.tree(step, new RowLayout(8)));
      }
    }
    return all;
  }

  private static List<Program> lists(ListTile tile, int dim) {
    List<Program> all = new ArrayList<>(List.of(tile.scan(dim)));
    tile.denseScan(dim).ifPresent(all::add);
    for (Score score : List.of(Score.L2, Score.INNER_PRODUCT)) {
      all.add(tile.pack(score));
      if (!tile.half()) {
        all.addAll(
            List.of(
                ListPrograms.finish(score),
                ListPrograms.fetch(score),
                ListPrograms.nearest(score),
                ListPrograms.stream(score)));
      }
    }
    return all;
  }

  private static List<Program> graph(GraphPrograms.Guide guide) {
    return Stream.of(Score.L2, Score.INNER_PRODUCT)
        .flatMap(
            score ->
                Stream.of(
                    GraphPrograms.encode(score),
                    GraphPrograms.walk(score, guide, 1, 64),
                    GraphPrograms.rescore(score, 32)))
        .toList();
  }

  private static List<Program> tensor(int card) {
    TensorTile tile =
        CudaProvider.tensorTile(card, (card == 80 || card == 90 ? 164 : 100) << 10).orElseThrow();
    return Stream.concat(
            Stream.of(
                tile.program(1),
                tile.program(tile.maxClusterSize()),
                tile.probe().orElseThrow(),
                KnnPrograms.pack(true, Score.L2),
                KnnPrograms.pack(true, Score.INNER_PRODUCT)),
            Stream.concat(
                lists(tile.listTile(), 96).stream(),
                Stream.of(GraphPrograms.walk(Score.L2, GraphPrograms.Guide.DP4A, 1024, 128))))
        .distinct()
        .toList();
  }

  @TestFactory
  Stream<DynamicTest> everyProgramCompilesForTheOldestCardItServesAndEveryFileForANewerOne() {
    Optional<Nvrtc> found =
        NvrtcSearch.standard().candidates().stream()
            .flatMap(library -> Nvrtc.load(library).stream())
            .findFirst();
    ConformanceTests.need(
        "nvrtc", found.isPresent(), "NVRTC was not found; " + CudaProvider.nvrtcFix(90, 13));
    Nvrtc nvrtc = found.orElseThrow();
    List<Integer> cards = nvrtc.capabilities();
    int newest = cards.get(cards.size() - 1);
    // Portable text is the same for every card, and the oldest allows the least.
    Set<String> files = new HashSet<>();
    return Stream.of(
            portable().stream().map(program -> compiles(nvrtc, program, cards.get(0))),
            portable().stream()
                .filter(program -> files.add(program.file()))
                .map(program -> compiles(nvrtc, program, 90)),
            Stream.of(80, 90, newest)
                .flatMap(
                    card -> tensor(card).stream().map(program -> compiles(nvrtc, program, card))))
        .flatMap(tests -> tests);
  }

  @Test
  void noKernelFileIsLeftOut() throws IOException {
    Path kernels = Path.of("../gpu-common/src/main/resources/dev/nearbench/kernels");
    try (Stream<Path> files = Files.walk(kernels)) {
      assertThat(files.filter(file -> file.toString().endsWith(".cl")))
          .hasSameElementsAs(
              Stream.concat(portable().stream(), tensor(80).stream())
                  .map(program -> kernels.resolve(program.file()))
                  .toList());
    }
  }

  @Test
  void olderCardsGetThePortableTile() {
    assertThat(CudaProvider.tensorTile(75, 64 << 10)).isEmpty();
  }

  /** The sizes are those of an A100 and of a GeForce from the RTX 30 series on. */
  @Test
  void twoGroupsOfTheTensorTileFitAMultiprocessor() {
    for (int kilobytes : new int[] {164, 100}) {
      Program program = CudaProvider.tensorTile(86, kilobytes << 10).orElseThrow().program(1);
      assertThat(2 * (program.dynamicLocalBytes() + (7 << 10)))
          .isBetween(kilobytes << 9, kilobytes << 10);
    }
  }

  private static DynamicTest compiles(Nvrtc nvrtc, Program program, int card) {
    return dynamicTest(
        program + " for sm_" + card,
        () -> assertThat(nvrtc.compiler(card).compile(program)).startsWith(0x7f, 'E', 'L', 'F'));
  }
}

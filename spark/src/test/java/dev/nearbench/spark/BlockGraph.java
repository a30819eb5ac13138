package dev.nearbench.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.Backend;
import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.internal.peaks.LabelledClusters;
import dev.nearbench.spark.internal.blocks.BlockSizing;
import dev.nearbench.spark.internal.peaks.BlockPeaks;
import dev.nearbench.spark.internal.peaks.BlockPeaks.GraphPoint;
import dev.nearbench.spark.internal.peaks.BlockPeaks.Member;
import java.util.List;
import java.util.stream.IntStream;

/** A decision graph from blocks, by row, in the form that the references check. */
final class BlockGraph implements DensityPeaks {
  private final BlockPeaks peaks;
  private final float[] rho;
  private final float[] delta;
  private final int[] links;

  BlockGraph(Backend backend, Points data, Density density, int blocks) {
    peaks =
        new BlockPeaks(
            PartitionedList.input(backend, data, density.metric()),
            density,
            new BlockSizing(blocks, 1 << 20));
    rho = new float[data.size()];
    delta = new float[data.size()];
    links = new int[data.size()];
    List<GraphPoint> points = peaks.points().collect();
    assertThat(points).hasSize(data.size());
    for (GraphPoint point : points) {
      int row = PartitionedList.rowOf(point.id());
      rho[row] = point.rho();
      delta[row] = point.delta();
      links[row] = point.denser() == null ? -1 : PartitionedList.rowOf(point.denser());
    }
  }

  @Override
  public int size() {
    return rho.length;
  }

  @Override
  public float cutoff() {
    return peaks.cutoff();
  }

  @Override
  public float[] rho() {
    return rho.clone();
  }

  @Override
  public float[] delta() {
    return delta.clone();
  }

  @Override
  public int[] denserNeighbors() {
    return links.clone();
  }

  @Override
  public Clusters cluster(Centres rule) {
    int[] labels = new int[size()];
    boolean[] halo = new boolean[size()];
    List<Member> members = peaks.cluster(rule).collect();
    assertThat(members).map(Member::point).isEqualTo(peaks.points().collect());
    for (Member member : members) {
      int row = PartitionedList.rowOf(member.point().id());
      labels[row] = member.cluster();
      halo[row] = member.halo();
    }
    // A centre is the one point of its cluster whose link leads elsewhere.
    int[] centres =
        IntStream.range(0, size())
            .filter(row -> links[row] < 0 || labels[row] != labels[links[row]])
            .toArray();
    return new LabelledClusters(centres, labels, row -> halo[row]);
  }

  @Override
  public Resident<Clusters> clusterResident(Centres rule) {
    throw new UnsupportedOperationException("blocks keep no result on a backend");
  }

  @Override
  public void close() {
    peaks.close();
  }
}

package dev.nearbench.spark.internal.peaks;

import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.spark.internal.blocks.Atlas;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.Home;
import dev.nearbench.spark.internal.blocks.Parcel;
import dev.nearbench.spark.internal.blocks.Route;
import dev.nearbench.spark.internal.blocks.Rows;
import dev.nearbench.spark.internal.blocks.Spread;
import dev.nearbench.spark.internal.blocks.Workplace;
import java.io.Serializable;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sweeps in which every point visits each block within one reach, its own included. */
final class Visits {

  /** Packs what some rows take along. */
  interface Packer<H, L> extends Serializable {
    L pack(H home, int[] rows);
  }

  /** Works on the visitors of one block. */
  interface Host<H, L, R> extends Serializable {
    Stream<R> receive(BlockPasses sweeps, H home, Stream<Parcel<L>> visitors);
  }

  private Visits() {}

  static <H extends Home, L, R> Spread<R> sweep(
      Spread<H> homes, Atlas atlas, PairPass pass, Packer<H, L> packer, Host<H, L, R> host) {
    float reach = Float.intBitsToFloat(pass.limit());
    Spread<Parcel<L>> mail =
        homes.flatMap(
            home -> {
              Block block = home.block();
              return atlas
                  .routes(block.rows(), row -> reach, (row, to) -> to != block.number())
                  .flatMap(route -> parcels(block, route, rows -> packer.pack(home, rows)));
            });
    return homes.receive(
        mail,
        (place, home, visitors) -> {
          Block block = home.block();
          if (block.size() == 0) {
            return Stream.empty();
          }
          int[] all = block.rows().all();
          Parcel<L> own = new Parcel<>(block.number(), block.number(), all, packer.pack(home, all));
          return host.receive(
              sweepsTo(place, block), home, Stream.concat(Stream.of(own), visitors));
        });
  }

  static <L> Stream<Parcel<L>> parcels(Block from, Route route, Function<int[], L> pack) {
    return route.parcels(from.number(), Rows.bytes(from.rows().dim()), pack);
  }

  static BlockPasses sweepsTo(Workplace place, Block block) {
    return place.untilTaskEnds(
        StandardBackend.of(place.backend()).blockPasses(block.rows().points()));
  }
}

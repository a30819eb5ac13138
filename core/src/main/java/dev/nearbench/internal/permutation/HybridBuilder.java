package dev.nearbench.internal.permutation;

import dev.nearbench.internal.devices.DeviceTeam;
import dev.nearbench.internal.rows.RowSource;

/** Computes prefixes on several backends. The first chooses the pivots and marks the phases. */
public final class HybridBuilder {
  private HybridBuilder() {}

  public static PrefixTable build(DeviceTeam<PrefixEngine> team, PrefixPlan plan, RowSource rows) {
    PrefixEngine leader = team.members().get(0).engine();
    return team.members()
        .get(0)
        .backend()
        .use(
            () -> {
              int[] pivots = leader.phase(PrefixPlan.PIVOTS, () -> leader.choosePivots(plan, rows));
              return leader.phase(PrefixPlan.PREFIXES, () -> rankAll(team, plan, rows, pivots));
            });
  }

  private static PrefixTable rankAll(
      DeviceTeam<PrefixEngine> team, PrefixPlan plan, RowSource rows, int[] pivots) {
    int[] entries = new int[plan.size() * plan.prefix()];
    team.runAll(
        member -> {
          try (PrefixEngine.Ranker ranker = member.engine().ranker(plan, rows, pivots)) {
            member.queue().drain((first, count) -> ranker.rank(first, count, entries));
          }
        });
    return new PrefixTable(plan.metric(), pivots, plan.prefix(), entries);
  }
}

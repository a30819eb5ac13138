package dev.nearbench.spark.internal.scaling;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.nearbench.reports.internal.analysis.Scaling;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Provenance;
import dev.nearbench.reports.internal.model.RunInfo;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Timing;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.SparkConf;

/** Times a workload on each number of workers, and saves a run's folder cell by cell. */
public record ScalingRun(
    ScalingWorkload workload, List<Integer> workers, int blocks, int forks, int warmUps) {
  /** Returns whether all answers were right: the first by a check, the rest by its checksum. */
  public boolean measure(RunFolder folder, List<String> command, PrintWriter progress)
      throws IOException, InterruptedException {
    String started = Provenance.now();
    TimedSession first = TimedSession.run(workload, workers.get(0), blocks, warmUps, true);
    List<Cell> cells = workers.stream().map(count -> cell(count, first.machine())).toList();
    folder.save(
        new RunInfo(
            RunInfo.FORMAT,
            "scaling",
            "One problem on Spark, with more and more workers. The hardware is one worker's.",
            started,
            Provenance.version(),
            Provenance.commit(),
            command,
            Provenance.jvmOptions(),
            JsonNodeFactory.instance
                .objectNode()
                .put("master", new SparkConf().get("spark.master", "local")),
            workload.uniform().seed(),
            Map.of(),
            Map.of(),
            first.machine(),
            cells));
    boolean right = true;
    for (int position = 0; position < cells.size(); position++) {
      List<TimedSession> done = new ArrayList<>(position == 0 ? List.of(first) : List.of());
      while (done.size() < forks) {
        done.add(TimedSession.run(workload, workers.get(position), blocks, warmUps, false));
      }
      CellResult result = result(cells.get(position), done, first);
      folder.save(position, result);
      progress.println(
          Formats.cell(result.cell())
              + ": "
              + Formats.median(result.time(Span.WHOLE), " ms")
              + result.reason());
      right &= result.status() != Status.WRONG;
    }
    return right;
  }

  private Cell cell(int count, Machine machine) {
    Map<String, String> params =
        Map.of(Scaling.WORKERS, Integer.toString(count), Scaling.BLOCKS, Integer.toString(blocks));
    return new Cell(
        "",
        workload.problem(),
        new Method(workload.algorithm(), machine.devices().get(0).backend(), 0, params));
  }

  private static CellResult result(Cell cell, List<TimedSession> forks, TimedSession checked) {
    if (checked.wrong().isPresent()) {
      return CellResult.hole(
          cell, Status.WRONG, "the answer for id " + checked.wrong().get() + " is wrong");
    } else if (forks.stream().anyMatch(fork -> fork.checksum() != checked.checksum())) {
      return CellResult.hole(
          cell, Status.WRONG, "the answer differs from the one that was checked");
    }
    if (2 * forks.stream().filter(TimedSession::steady).count() <= forks.size()) {
      return CellResult.hole(cell, Status.UNSTEADY, "the time was still falling; raise --warm-ups");
    }
    Map<String, Double> measures = new TreeMap<>();
    for (String name : checked.measures().keySet()) {
      measures.put(
          name,
          Estimate.of(forks.stream().map(fork -> fork.measures().getOrDefault(name, 0.0)).toList())
              .median());
    }
    Timing timing = new Timing(Span.WHOLE, forks.stream().map(fork -> List.of(fork.ms())).toList());
    return new CellResult(cell, Status.OK, "", true, List.of(timing), 0, null, measures);
  }
}

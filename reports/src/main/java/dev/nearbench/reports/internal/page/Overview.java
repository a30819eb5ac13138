package dev.nearbench.reports.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearbench.reports.internal.analysis.Verdict;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Status;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The page over a folder of runs: each one's claims and verdicts, and a link to its report. */
public final class Overview {
  private Overview() {}

  private record Entry(
      String name,
      String link,
      String description,
      String source,
      String cells,
      List<String> cautions,
      List<Verdict> verdicts) {}

  /** Refuses a folder whose {@code index.html} belongs to a run, a report or another program. */
  public static void checkFolder(Path folder) throws IOException {
    if (Pages.hasForeignPage(folder)
        || Files.exists(folder.resolve("results.csv"))
        || new RunFolder(folder).holdsRun()) {
      throw new IllegalArgumentException(
          folder + " holds a run or a page of its own; choose another folder");
    }
  }

  public static Path write(Path folder) throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (RunFolder each : RunFolder.within(folder)) {
      Run run = each.load();
      long measured = run.results().stream().filter(result -> result.status() == Status.OK).count();
      entries.add(
          new Entry(
              run.name(),
              "./"
                  + URLEncoder.encode(String.valueOf(each.path().getFileName()), UTF_8)
                      .replace("+", "%20")
                  + "/index.html",
              run.info().description(),
              run.info().study().path("source").asText(),
              measured
                  + " of "
                  + run.info().cells().size()
                  + " cells measured on "
                  + run.info().machine().devices().stream()
                      .map(Machine.Device::name)
                      .distinct()
                      .collect(Collectors.joining(" and ")),
              Cautions.of(run),
              Verdict.all(run)));
    }
    return Pages.write("overview", Map.of("title", "studies", "runs", entries), folder);
  }
}

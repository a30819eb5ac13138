package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.RunInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Holds the verdicts that a study's page of results and its file show to those of its run in
 * docs/runs. With -Dnearbench.tables=write it fills them in instead.
 */
class ManualClaimsTest {
  private static final Pattern TABLE =
      Pattern.compile("(<!-- claims: \\S+ -->\\R\\|.*\\R\\|.*\\R)(?:\\|.*\\R)+");
  private static final Pattern REFERENCE = Pattern.compile("(- says: (.*)\\R +reference: ).*");

  @Test
  void aStudyAndItsPageShowTheVerdictsOfItsRun() throws IOException {
    List<RunFolder> judged =
        RunFolder.within(Manual.RUNS).stream()
            .filter(run -> Files.exists(run.path().resolve("claims.csv")))
            .toList();
    assertThat(judged).isNotEmpty();
    for (RunFolder run : judged) {
      RunInfo info = run.info();
      List<NamedCsvRecord> verdicts = Csv.rows(run.path().resolve("claims.csv"));
      assertThat(verdicts)
          .extracting(verdict -> verdict.getField("verdict"))
          .isSubsetOf("holds", "does not hold");
      Path page = Manual.RUNS.resolveSibling("results").resolve(info.name() + ".md");
      Manual.assertOrWrite(page, withTable(Files.readString(page), verdicts));
      Path study = Manual.STUDIES.resolve(info.name() + ".yaml");
      Manual.assertOrWrite(
          study, withReferences(Files.readString(study), verdicts, Manual.hardwareOf(info)));
    }
  }

  private static String withTable(String page, List<NamedCsvRecord> verdicts) {
    assertThat(page).containsPattern(TABLE);
    StringBuilder rows = new StringBuilder();
    for (NamedCsvRecord each : verdicts) {
      rows.append(
          "| %s | %s | %s |\n"
              .formatted(
                  each.getField("claim"), each.getField("verdict"), each.getField("measured")));
    }
    return TABLE.matcher(page).replaceFirst("$1" + Matcher.quoteReplacement(rows.toString()));
  }

  private static String withReferences(String study, List<NamedCsvRecord> verdicts, String card) {
    List<String> claims = verdicts.stream().map(verdict -> verdict.getField("claim")).toList();
    assertThat(REFERENCE.matcher(study).results().map(claim -> claim.group(2)))
        .containsExactlyElementsOf(claims);
    return REFERENCE
        .matcher(study)
        .replaceAll(
            claim -> {
              NamedCsvRecord found = verdicts.get(claims.indexOf(claim.group(2)));
              return Matcher.quoteReplacement(
                  "%s\"it %s on an %s. Measured there: %s\""
                      .formatted(
                          claim.group(1),
                          found.getField("verdict"),
                          card,
                          found.getField("measured")));
            });
  }
}

package dev.nearbench.bench.internal.study;

import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.files.RunReader;
import dev.nearbench.reports.internal.model.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The measured run that comes with nearbench, for those who have no GPU to compare with. */
public final class BundledRun {
  public static final String NAME = "reference";

  private BundledRun() {}

  /** Reads a run's folder, or the reference if that is the name and no such folder is here. */
  public static Run loadOrBundled(Path folder) throws IOException {
    if (!folder.toString().equals(NAME) || Files.exists(folder)) {
      return new RunFolder(folder).load();
    }
    return new RunReader(
            folder,
            file -> Optional.ofNullable(BundledRun.class.getResourceAsStream(NAME + "/" + file)))
        .load(NAME);
  }
}

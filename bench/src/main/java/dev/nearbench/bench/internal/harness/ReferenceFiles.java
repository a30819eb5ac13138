package dev.nearbench.bench.internal.harness;

import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.reports.internal.model.Cell;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The right answer to each problem, computed once and kept in a file for the forks. */
final class ReferenceFiles {
  private final Inputs inputs;
  private final Path folder;
  private final Map<Object, Path> files = new HashMap<>();

  ReferenceFiles(Inputs inputs, Path folder) {
    this.inputs = inputs;
    this.folder = folder;
  }

  Path of(Cell cell) throws IOException {
    Family family = Catalog.familyOf(cell.method().algorithm());
    Path file = files.get(family.referenceKey(cell));
    if (file == null) {
      file = folder.resolve("reference-" + files.size());
      Serializable reference = family.workload(cell, inputs).reference();
      AtomicFiles.writeInFolder(
          file,
          draft -> {
            try (ObjectOutputStream out =
                new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
              out.writeObject(reference);
            }
          });
      files.put(family.referenceKey(cell), file);
      HarnessHeap.shrink();
    }
    return file;
  }
}

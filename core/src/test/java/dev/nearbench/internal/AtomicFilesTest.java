package dev.nearbench.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
  @TempDir Path folder;

  @Test
  void ifTheLastFileCannotBeReplacedTheOthersAreAsTheyWere() throws IOException {
    Path old = Files.writeString(folder.resolve("old"), "old");
    Path blocked = Files.createDirectories(folder.resolve("blocked/inside")).getParent();
    try (AtomicFiles files = new AtomicFiles()) {
      for (Path file : List.of(old, folder.resolve("new"), blocked)) {
        files.add(file, draft -> Files.writeString(draft, "new"));
      }
      assertThatThrownBy(files::commit).hasMessageContaining("cannot write " + blocked + ": ");
    }
    assertThat(old).hasContent("old");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("old", "blocked");
  }
}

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
    Path blocked = folder.resolve("blocked");
    try (AtomicFiles files = new AtomicFiles()) {
      for (Path file : List.of(old, folder.resolve("new"), blocked)) {
        files.add(file, draft -> Files.writeString(draft, "new"));
      }
      Files.createDirectories(blocked.resolve("inside"));
      assertThatThrownBy(files::commit).hasMessageContaining("cannot write " + blocked + ": ");
    }
    assertThat(old).hasContent("old");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("old", "blocked");
  }

  @Test
  void aFolderIsNeverReplaced() throws IOException {
    Path target = Files.createDirectory(folder.resolve("results"));
    assertThatThrownBy(() -> AtomicFiles.write(target, draft -> Files.writeString(draft, "new")))
        .hasMessageContaining("it is a folder");
    assertThat(folder.toFile().list()).containsExactly("results");
  }
}

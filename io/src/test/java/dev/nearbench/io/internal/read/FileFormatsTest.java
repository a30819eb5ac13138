package dev.nearbench.io.internal.read;

import static dev.nearbench.io.internal.read.Fixtures.FOLDER;
import static dev.nearbench.io.internal.read.Fixtures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.nearbench.Points;
import dev.nearbench.io.PointFiles;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that are refused by their names, or for lack of a library. */
class FileFormatsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "scan.E57, pdal translate",
    "a.feather, read_feather",
    "a.xlsx, save the sheet as CSV",
    "a.shp, ogr2ogr",
    "a.geojson.gz, ogr2ogr",
    "a.mat, loadmat",
    "a.pkl, numpy.save",
    "a.safetensors, load_file",
    "a.stl, PLY",
    "a.zip, unpack it",
    "a.tar.gz, unpack it",
    "a.las.gz, unpack it"
  })
  void aKnownFormatIsRefusedWithAWayToConvertIt(String name, String advice) throws IOException {
    assertRefused(Files.writeString(folder.resolve(name), "1,2\n3,4\n"), "", advice);
  }

  @Test
  void aFolderOfParquetPartsIsRefusedWithAWayToJoinThem() throws IOException {
    assertRefused(Files.createDirectory(folder.resolve("a.parquet")), "", "join them");
  }

  @Test
  void anOptionalLibraryIsNeededOnlyByItsFormatAndIsNamed() throws Exception {
    URL[] required =
        Stream.of(PointFiles.class, Points.class, CsvReader.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toArray(URL[]::new);
    try (URLClassLoader loader =
        new URLClassLoader(required, ClassLoader.getPlatformClassLoader())) {
      Method reader = loader.loadClass(PointFiles.class.getName()).getMethod("read", Path.class);
      Object cloud = reader.invoke(null, FOLDER.resolve("las/1.2.las"));
      assertThat(loader.loadClass(Points.class.getName()).getMethod("size").invoke(cloud))
          .isEqualTo(40);
      Map.of(
              "las/1.2.laz",
              "com.github.mreutegg:laszip4j",
              "good.parquet",
              "org.apache.parquet:parquet-format-structures")
          .forEach(
              (file, artifact) ->
                  assertThatThrownBy(() -> reader.invoke(null, FOLDER.resolve(file)))
                      .cause()
                      .isInstanceOf(IllegalArgumentException.class)
                      .hasMessageContaining(artifact));
    }
  }
}

package dev.nearbench.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasName;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The boundaries that docs/developing.md describes. Spark's module has a test of its own. */
class ArchitectureTest {
  private static final String[] BACKENDS = {
    "dev.nearbench.cpu..", "dev.nearbench.gpu..", "dev.nearbench.cuda..", "dev.nearbench.opencl.."
  };

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(at -> !at.contains("/test-classes/") && !at.contains("-tests.jar"))
          .withImportOption(at -> !at.contains("/jmh_generated/"))
          .importPackages("dev.nearbench");

  @Test
  void modulesDependOnlyDownwards() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("core")
        .definedBy("dev.nearbench", "dev.nearbench.internal..")
        .layer("io")
        .definedBy("dev.nearbench.io..")
        .layer("conformance")
        .definedBy("dev.nearbench.conformance..")
        .layer("cpu")
        .definedBy("dev.nearbench.cpu..")
        .layer("gpu")
        .definedBy("dev.nearbench.gpu..")
        .layer("cuda")
        .definedBy("dev.nearbench.cuda..")
        .layer("opencl")
        .definedBy("dev.nearbench.opencl..")
        .layer("reports")
        .definedBy("dev.nearbench.reports..")
        .layer("bench")
        .definedBy("dev.nearbench.bench..")
        .ensureAllClassesAreContainedInArchitecture()
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("io")
        .mayOnlyAccessLayers("core")
        .whereLayer("conformance")
        .mayOnlyAccessLayers("core")
        .whereLayer("reports")
        .mayOnlyAccessLayers("core")
        .whereLayer("cpu")
        .mayOnlyAccessLayers("core")
        .whereLayer("gpu")
        .mayOnlyAccessLayers("core")
        .whereLayer("cuda")
        .mayOnlyAccessLayers("gpu", "core")
        .whereLayer("opencl")
        .mayOnlyAccessLayers("gpu", "core")
        .whereLayer("bench")
        .mayOnlyAccessLayers("reports", "io", "conformance", "core")
        .check(PRODUCT);
  }

  /** The API is left out, since its factories must name the classes that implement it. */
  @Test
  void noPackagesImportEachOther() {
    slices().matching("dev.nearbench.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "jcuda.., dev.nearbench.cuda..",
    "org.jocl.., dev.nearbench.opencl..",
    "jdk.incubator.., dev.nearbench.cpu..",
    "org.knowm.., dev.nearbench.reports.internal.charts",
    "org.openjdk.jmh.., dev.nearbench.bench..",
    "io.jhdf.., dev.nearbench.io..",
    "com.github.mreutegg.., dev.nearbench.io..",
    "org.apache.parquet.., dev.nearbench.io..",
    "org.locationtech.., dev.nearbench.bench.internal.rival",
    "io.github.jbellis.., dev.nearbench.bench.internal.rival",
    "org.apache.lucene.., dev.nearbench.bench.internal.rival",
    "picocli.., ..internal.cli"
  })
  void eachLibraryHasOneHome(String library, String home) {
    noClasses()
        .that()
        .resideOutsideOfPackage(home)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(PRODUCT);
  }

  @Test
  void backendsNeitherTimeNorGradeThemselves() {
    noClasses()
        .that()
        .resideInAnyPackage(BACKENDS)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..conformance..")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideInAnyPackage(BACKENDS)
        // Copy threads read this clock to know when to sleep, and Gpu to size its launches.
        .and()
        .haveNameNotMatching(".*\\.runtime\\.(CopyThreadPool|Gpu)")
        .should()
        .accessTargetWhere(JavaAccess.Predicates.target(HasName.Predicates.name("nanoTime")))
        .check(PRODUCT);
  }

  @Test
  void allButTheApiIsInternalAndTheApiShowsNoneOfIt() {
    classes()
        .should()
        .resideInAnyPackage("dev.nearbench", "dev.nearbench.io", "..internal..")
        .check(PRODUCT);
    assertThat(
            Stream.of("dev.nearbench", "dev.nearbench.io")
                .flatMap(name -> PRODUCT.getPackage(name).getClasses().stream())
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                .map(JavaClass::getName))
        .isNotEmpty()
        .noneMatch(name -> name.contains(".internal."));
  }
}

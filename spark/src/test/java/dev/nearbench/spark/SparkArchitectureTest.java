package dev.nearbench.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class SparkArchitectureTest {
  private static final JavaClasses MODULE = new ClassFileImporter().importPath("target/classes");

  @Test
  void theWorkOnBlocksNeedsNoSpark() {
    noClasses()
        .that()
        .resideInAnyPackage("..internal.blocks", "..internal.knn", "..internal.peaks")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache..", "scala..", "..internal.rdd")
        .check(MODULE);
  }

  @Test
  void noPackagesImportEachOther() {
    slices().matching("dev.nearbench.(**)").should().beFreeOfCycles().check(MODULE);
  }

  @Test
  void onlyTheJobUsesItsOptionalDependencies() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..internal.job", "..internal.scaling")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "picocli..",
            "dev.nearbench.io..",
            "dev.nearbench.reports..",
            "..internal.job",
            "..internal.scaling")
        .check(MODULE);
  }
}

package electsim.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** House rules that keep results reproducible and the modules apart. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/test-classes/"))
          .importPackages("electsim");

  private static final List<String> MODULES =
      List.of(
          "electsim.core..",
          "electsim.algorithms..",
          "electsim.scenarios..",
          "electsim.importer..",
          "electsim.reports..",
          "electsim.experiments..",
          "electsim.workbench..",
          "electsim.cli..");

  private static final String[] SIMULATED = {"electsim.core..", "electsim.algorithms.."};

  @Test
  void eachModuleDependsOnlyOnThoseBeforeIt() {
    for (int i = 0; i < MODULES.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(MODULES.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(MODULES.subList(i + 1, MODULES.size()).toArray(String[]::new))
          .check(PRODUCT);
    }
  }

  @Test
  void noPackagesDependOnEachOther() {
    slices().matching("electsim.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void algorithmsSeeOnlyTheirContextAndTheModel() {
    noClasses()
        .that()
        .resideInAPackage("electsim.algorithms..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("electsim.core.engine..", "electsim.core.observer..")
        .check(PRODUCT);
  }

  @Test
  void theSimulationUsesNoLibraryFileClockOrThread() {
    classes()
        .that()
        .resideInAnyPackage(SIMULATED)
        .should()
        .onlyDependOnClassesThat(
            equivalentTo(Serializable.class)
                .or(
                    resideInAnyPackage(
                        "",
                        "electsim..",
                        "org.jspecify..",
                        "java.lang",
                        "java.lang.invoke",
                        "java.lang.runtime",
                        "java.math",
                        "java.util",
                        "java.util.function",
                        "java.util.regex",
                        "java.util.stream")))
        .check(PRODUCT);
    noClasses()
        .that()
        .resideInAnyPackage(SIMULATED)
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.lang\\.(Thread.*|Runtime)|java\\.util\\.(Timer|Date|Calendar)")
        .check(PRODUCT);
    forbidCalls("java.lang.System", "nanoTime", "currentTimeMillis", "identityHashCode");
    forbidCalls("java.util..*", "parallel", "parallelStream");
  }

  @Test
  void theSimulationDrawsOnlyFromItsSeededStreams() {
    noClasses()
        .that()
        .resideInAnyPackage(SIMULATED)
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.util\\.(.*Random|UUID)")
        .check(PRODUCT);
    forbidCalls("java.lang.(Strict)?Math", "random");
    forbidCalls("java.util.Collections", "shuffle");
  }

  /** These differ between machines in their last bit; StrictMath's do not. */
  @Test
  void theSimulationUsesNoInexactMath() {
    forbidCalls("java.lang.Math", "exp", "expm1", "log", "log10", "log1p", "pow", "sin", "cos");
  }

  /** The JVM would say nothing of a name that matches no method, and just run more slowly. */
  @Test
  void theLauncherNamesOnlyMethodsThatExist() throws IOException {
    List<MatchResult> seams =
        Pattern.compile("([\\w.]+)::(\\w+)")
            .matcher(Files.readString(Path.of("src/main/dist/bin/electsim")))
            .results()
            .toList();

    assertThat(seams)
        .isNotEmpty()
        .allSatisfy(
            seam ->
                assertThat(PRODUCT.get("electsim." + seam.group(1)).getMethods())
                    .map(JavaMethod::getName)
                    .contains(seam.group(2)));
  }

  private static void forbidCalls(String ownerPattern, String... methods) {
    noClasses()
        .that()
        .resideInAnyPackage(SIMULATED)
        .should()
        .accessTargetWhere(
            describe(
                "one of " + List.of(methods),
                access ->
                    access.getTargetOwner().getName().matches(ownerPattern)
                        && Set.of(methods).contains(access.getName())))
        .check(PRODUCT);
  }
}

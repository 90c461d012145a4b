package electsim.cli;

import electsim.experiments.Experiments;
import electsim.experiments.reproduce.Experiment;
import electsim.experiments.reproduce.Lab;
import electsim.experiments.reproduce.ReproductionReport;
import electsim.reports.html.Report;
import electsim.scenarios.Catalog;
import electsim.scenarios.Destination;
import electsim.scenarios.Draft;
import electsim.scenarios.Scenario;
import electsim.scenarios.Shipped;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.ResultFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "reproduce",
    description = "Sets simulated figures beside published ones and those of real clusters.")
final class ReproduceCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "NAME",
      arity = "0..1",
      completionCandidates = Names.class,
      description = "One of ${COMPLETION-CANDIDATES}. Default: all of them.")
  @Nullable String name;

  @Mixin CommonOptions options = new CommonOptions();

  @Override
  public Integer call() throws IOException {
    List<Experiment> experiments =
        name == null ? Experiments.all() : List.of(Experiments.named(name));
    Catalog catalog = options.plugins.catalog();
    Function<String, Scenario> loader =
        file -> options.overridden(Draft.load(Shipped.path(file), catalog)).check();
    // Loading them all first refuses a bad --set before any work is done.
    long trials =
        experiments.stream()
            .flatMap(experiment -> experiment.scenarios().stream())
            .distinct()
            .map(loader)
            .mapToLong(Scenario::totalTrials)
            .sum();
    if (options.trials != null || !options.assignments.isEmpty()) {
      options.warn(
          List.of("the tolerances are meant for the shipped settings and numbers of trials"));
    }
    Optional<Path> out =
        options.folder(
            Destination.of("reproduce", name == null ? "reproduce" : experiments.get(0).name()));
    ReproductionReport report;
    try (Progress progress = new Progress("Trials", trials)) {
      Lab lab = new Lab(options.runner(progress), loader);
      report =
          out.isPresent()
              ? runAndStore(experiments, lab, out.get())
              : new ReproductionReport(experiments, lab);
    }
    if (options.json) {
      Json.pretty(report.document(), options.stdout());
    } else {
      options.stdout().print(report.text());
      out.ifPresent(
          folder -> options.stdout().println("\nReport: " + folder.resolve(ResultFolder.REPORT)));
    }
    return report.failed() ? Main.FAILED : Main.DONE;
  }

  private ReproductionReport runAndStore(List<Experiment> experiments, Lab lab, Path out) {
    try (ResultFolder folder = ReproductionReport.folder(out)) {
      Report.warmUp();
      ReproductionReport report = new ReproductionReport(experiments, lab);
      String command =
          name == null ? options.command("reproduce") : options.command("reproduce", name);
      options.warn(report.stageIn(folder, command));
      options.warn(folder.commit());
      return report;
    }
  }

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Experiments.names().iterator();
    }
  }
}

package electsim.experiments;

import electsim.experiments.paper.PaperExperiment;
import electsim.experiments.reproduce.Experiment;
import electsim.experiments.reproduce.Validations;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Nearest;
import java.util.List;
import java.util.stream.Stream;

/** The experiments that ship. */
public final class Experiments {
  private Experiments() {}

  /** In the order in which they run. */
  public static List<Experiment> all() {
    return Stream.concat(Validations.all().stream(), Stream.of(new PaperExperiment())).toList();
  }

  public static List<String> names() {
    return all().stream().map(Experiment::name).toList();
  }

  public static Experiment named(String name) {
    return all().stream()
        .filter(experiment -> experiment.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInput(
                    "no experiment is called \"" + name + "\"; " + Nearest.advice(name, names())));
  }
}

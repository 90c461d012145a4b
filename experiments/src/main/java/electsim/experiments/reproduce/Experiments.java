package electsim.experiments.reproduce;

import electsim.experiments.paper.PaperExperiment;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Nearest;
import java.util.List;

/** The experiments that ship. */
public final class Experiments {
  private Experiments() {}

  /** In the order in which they run. */
  public static List<Experiment> all() {
    return List.of(
        new RaftFigure16(),
        new RaftWan(),
        new ZooKeeperFailovers(),
        new EtcdFailovers(),
        new ZenFailovers(),
        new Incidents(),
        new PaperExperiment());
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

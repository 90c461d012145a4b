package electsim.experiments.reproduce;

import java.util.List;

/** One thing that {@code reproduce} can run. */
public interface Experiment {
  /** What the command line calls it. */
  String name();

  String title();

  /** The shipped scenarios that it runs, such as "validation/etcd-3n-kill.json". */
  List<String> scenarios();

  /** Runs its scenarios in the lab, and judges their results. */
  Reproduction run(Lab lab);
}

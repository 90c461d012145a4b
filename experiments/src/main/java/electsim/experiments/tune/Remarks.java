package electsim.experiments.tune;

import electsim.core.api.Cluster;
import electsim.core.api.Setting;
import electsim.experiments.tune.Advice.Status;
import electsim.reports.table.Format;
import electsim.scenarios.Case;
import java.util.ArrayList;
import java.util.List;

/** What was assumed, and what to know before acting on a recommendation. */
final class Remarks {
  private static final String PAUSES =
      "{\"type\": \"pause\", \"target\": \"leader\", \"every\": \"10m\", \"for\": \"500ms\"}";

  private Remarks() {}

  static List<String> on(
      Problem problem, Candidate chosen, Status status, Observation observation) {
    List<String> notes = new ArrayList<>(assumptions(problem, chosen));
    Case subject = problem.subject();
    if (observation.simulatedNanos() < observation.exposureNanos()) {
      notes.add(
          "No delay of the network or the hosts comes near this timeout, so quiet time was skipped. Of %s, %s ran event by event."
              .formatted(
                  AdviceText.span(observation.exposureNanos() / 1e6),
                  AdviceText.span(observation.simulatedNanos() / 1e6)));
    }
    if (observation.violations() > 0) {
      notes.add(
          "Split brain or a lost write occurred in %s of %s."
              .formatted(
                  Format.count(observation.violations()),
                  Format.count(observation.trials(), "trial")));
    }
    if (status.hasSettings() && !problem.background().hasPauses()) {
      notes.add(
          "The scenario has no pauses, but real processes and virtual machines do pause. Measure"
              + " yours, and add them to \"faults\" like this: "
              + PAUSES);
    }
    if (status.hasSettings() && !chosen.isPresent()) {
      if (hasOwnValues(subject, chosen)) {
        notes.add("Some nodes have values of their own. The new ones replace those too.");
      }
      notes.addAll(problem.protocol(chosen).warnings());
      notes.addAll(problem.tuning().rules());
    }
    return notes;
  }

  private static List<String> assumptions(Problem problem, Candidate chosen) {
    List<String> notes = new ArrayList<>();
    Background background = problem.background();
    if (problem.losses().stream().anyMatch(Loss::assumed)) {
      notes.add("Where no fault stops the leader for good, a silent leader is assumed.");
    }
    if (problem.hadProcedure()) {
      notes.add("The procedure is left out. Run it with the new settings to see what it costs.");
    }
    if (problem.writesAssumed()) {
      notes.add(
          "An idle cluster never waits for its disks, so %s writes a second are assumed. Give a workload to say otherwise."
              .formatted(Problem.ASSUMED_WRITES_PER_SECOND));
    }
    if (background.hasSingleFaults()) {
      notes.add(
          "Passing faults with no \"every\" are taken to come once in %s."
              .formatted(AdviceText.span(background.windowNanos(chosen.timeoutNanos()) / 1e6)));
    }
    if (background.hasBreaks()) {
      notes.add(
          "An election whose leader was killed or wholly cut off is not needless, however briefly."
              + " To tune against short breaks, write them as a cut with a loss of 0.99.");
    }
    return notes;
  }

  private static boolean hasOwnValues(Case subject, Candidate chosen) {
    Cluster cluster = subject.cluster();
    for (Setting<?> setting : subject.algorithm().settings()) {
      for (int id : cluster.ids()) {
        if (chosen.changes().containsKey(setting.name())
            && !cluster.settings(id).find(setting).equals(cluster.settings().find(setting))) {
          return true;
        }
      }
    }
    return false;
  }
}

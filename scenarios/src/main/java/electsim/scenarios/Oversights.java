package electsim.scenarios;

import electsim.core.model.Fault;
import electsim.core.model.Setup;
import java.util.ArrayList;
import java.util.List;

/** Finds what a scenario asks for to no effect, since its figures would still look plausible. */
final class Oversights {
  private Oversights() {}

  static List<String> in(Setup setup, List<Fault> written) {
    List<String> warnings = new ArrayList<>();
    if (!setup.network().rttNanos().isEmpty()
        && setup.members().stream().allMatch(member -> member.site().isEmpty())) {
      warnings.add("network.rtt adds nothing, because no node has a \"site\"");
    }
    for (int i = 0; i < written.size(); i++) {
      Fault fault = written.get(i);
      long earliestNanos = fault.at().quantileNanos(Double.MIN_NORMAL);
      if (earliestNanos >= fault.untilNanos()) {
        warnings.add("faults." + i + " never begins: its \"at\" is not before its \"until\"");
      } else if (setup.durationNanos() > 0 && earliestNanos >= setup.durationNanos()) {
        warnings.add("faults." + i + " never begins: its \"at\" is not within the \"duration\"");
      }
    }
    return warnings;
  }
}

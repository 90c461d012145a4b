package electsim.experiments.availability;

import electsim.core.model.Distribution;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.scenarios.Case;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.results.Identity;
import java.util.Optional;

/** Refuses a case that has no long run, and says how to mend it. */
final class Suitability {
  private static final String RATE =
      "\"every\": {\"type\": \"exponential\", \"mean\": \"90d\"}, \"for\": \"4h\"";

  private Suitability() {}

  static void require(String source, Case subject) {
    problem(subject.setup())
        .ifPresent(
            problem -> {
              String where = Identity.where(subject.variant(), subject.point());
              throw BadInput.at(
                  source,
                  0,
                  "availability " + problem + (where.isEmpty() ? "" : " [with " + where + "]"));
            });
  }

  private static Optional<String> problem(Setup setup) {
    Optional<String> ofAFault =
        setup.faults().stream().flatMap(fault -> problem(fault).stream()).findFirst();
    if (ofAFault.isPresent()) {
      return ofAFault;
    }
    if (!setup.procedure().isEmpty() && !setup.procedure().recurs()) {
      return Optional.of(
          "needs a procedure to recur; add \"procedureEvery\", such as \"30d\", or use \"electsim"
              + " run\" for one round");
    }
    if (!setup.recursForEver()) {
      return Optional.of(
          "needs failure rates, and the scenario has none; add a fault such as {\"type\":"
              + " \"crash\", \"target\": \"each\", "
              + RATE
              + "}");
    }
    if (setup.faults().stream().filter(f -> f.every() instanceof Distribution.Constant).count()
        > 1) {
      return Optional.of(
          "takes faults to be independent, but those whose \"every\" is a plain time keep in step,"
              + " as do the copies for \"each\" node; give them rates, such as "
              + RATE);
    }
    return Optional.empty();
  }

  private static Optional<String> problem(Fault fault) {
    String it = "needs faults that recur for ever, but a \"" + fault.effect().type() + "\" ";
    if (fault.every() == null) {
      return fault.length() == null && fault.effect().onlySlows()
          ? Optional.empty()
          : Optional.of(
              it
                  + "happens only once; give it a rate, such as "
                  + RATE
                  + ", or use \"electsim run\"");
    }
    if (!fault.recursForEver()) {
      return Optional.of(it + "has an \"until\"; remove that");
    }
    if (fault.length() == null) {
      return Optional.of(it + "never ends; give it a time to repair, such as \"for\": \"4h\"");
    }
    return Optional.empty();
  }
}

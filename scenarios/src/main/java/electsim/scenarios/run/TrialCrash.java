package electsim.scenarios.run;

import electsim.scenarios.Case;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Shell;
import java.util.ArrayList;
import java.util.List;

/** A fault in electsim or in an algorithm, with what it takes to meet it again. */
public final class TrialCrash extends RuntimeException {
  private static final long serialVersionUID = 1;

  public TrialCrash(Case subject, long trial, Throwable cause) {
    super(
        "trial %s of %s crashed. To replay it, give \"electsim trace\" the same scenario and %s"
            .formatted(trial, subject.title(), flags(subject, trial)),
        cause);
  }

  private static String flags(Case subject, long trial) {
    List<String> words = new ArrayList<>(List.of("--algorithm", subject.label()));
    if (subject.variant() != null) {
      words.addAll(List.of("--variant", subject.variant()));
    }
    subject
        .point()
        .forEach((path, value) -> words.addAll(List.of("--point", path + "=" + Json.plain(value))));
    words.addAll(List.of("--seed", Long.toString(subject.seed()), "--trial", Long.toString(trial)));
    return Shell.join(words);
  }
}

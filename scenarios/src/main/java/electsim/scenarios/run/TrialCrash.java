package electsim.scenarios.run;

import electsim.scenarios.Case;

/** A fault in electsim or in an algorithm, with what it takes to meet it again. */
public final class TrialCrash extends RuntimeException {
  private static final long serialVersionUID = 1;

  public TrialCrash(Case subject, long trial, Throwable cause) {
    super(
        "trial "
            + trial
            + " of "
            + subject.title()
            + " crashed, with seed "
            + subject.seed()
            + "; \"electsim trace\" replays it with --trial "
            + trial
            + " --seed "
            + subject.seed()
            + " and that --algorithm",
        cause);
  }
}

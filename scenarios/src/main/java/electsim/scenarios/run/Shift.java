package electsim.scenarios.run;

import electsim.core.engine.Simulator;
import electsim.core.result.Trial;
import electsim.scenarios.Case;
import electsim.scenarios.stats.Tally;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** One thread's work on one case: a simulator, and the tally of the trials that it has run. */
public final class Shift {
  private final Case subject;
  private final Simulator simulator;
  private final Tally tally;

  public Shift(Case subject) {
    this.subject = subject;
    this.simulator = new Simulator(subject.setup(), subject.protocol(), Job::checkpoint);
    this.tally = new Tally(subject);
  }

  /** Runs {@code count} trials from number {@code first}, which follow any run before. */
  public Shift run(long first, long count, Consumer<Trial> listener) {
    for (long number = first; number < first + count; number++) {
      listener.accept(run(number));
    }
    return this;
  }

  Trial run(long number) {
    try {
      Trial trial = simulator.run(subject.seed(), number);
      tally.add(trial);
      return trial;
    } catch (CancellationException unwanted) {
      throw unwanted;
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError fault) {
      throw new TrialCrash(subject, number, fault);
    }
  }

  public Tally tally() {
    return tally;
  }
}

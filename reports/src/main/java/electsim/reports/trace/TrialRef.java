package electsim.reports.trace;

import electsim.core.engine.Simulator;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import electsim.scenarios.Case;
import electsim.scenarios.run.TrialCrash;
import java.util.Optional;
import java.util.function.Predicate;

/** One trial of a case, which can be run again at will. */
public record TrialRef(Case subject, long number) {
  /** Such as "raft (killed): trial 17, seed 1". */
  public String title() {
    return subject.title() + ": trial " + number + ", seed " + subject.seed();
  }

  public Trial run() {
    try {
      return simulator().run(subject.seed(), number);
    } catch (RuntimeException fault) {
      throw new TrialCrash(subject, number, fault);
    }
  }

  /** Traces until the listener declines an event. Gives the result if it took them all. */
  public Optional<Trial> traceWhile(Predicate<TraceEvent> listener) {
    try {
      return Optional.of(
          simulator().trace(subject.seed(), number, event -> offer(event, listener)));
    } catch (Declined enough) {
      return Optional.empty();
    } catch (RuntimeException fault) {
      throw new TrialCrash(subject, number, fault);
    }
  }

  private Simulator simulator() {
    return new Simulator(subject.setup(), subject.protocol());
  }

  private static void offer(TraceEvent event, Predicate<TraceEvent> listener) {
    if (!listener.test(event)) {
      throw new Declined();
    }
  }

  /** Abandons a trial from within. */
  private static final class Declined extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}

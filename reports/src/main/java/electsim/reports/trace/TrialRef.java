package electsim.reports.trace;

import electsim.core.engine.Simulator;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import electsim.scenarios.Case;
import electsim.scenarios.run.Job;
import electsim.scenarios.run.TrialCrash;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Predicate;

/** One trial of a case, which can be run again at will. */
public record TrialRef(Case subject, long number) {
  /** Such as "raft (killed): trial 17, seed 1". */
  public String title() {
    return subject.title() + ": trial " + number + ", seed " + subject.seed();
  }

  public Trial run() {
    return simulate(simulator -> simulator.run(subject.seed(), number));
  }

  /** Traces until the listener declines an event. Gives the result if it took them all. */
  public Optional<Trial> traceWhile(Predicate<TraceEvent> listener) {
    try {
      return Optional.of(
          simulate(simulator -> simulator.trace(subject.seed(), number, e -> offer(e, listener))));
    } catch (Declined enough) {
      return Optional.empty();
    }
  }

  private Trial simulate(Function<Simulator, Trial> how) {
    try {
      return how.apply(new Simulator(subject.setup(), subject.protocol(), Job::checkpoint));
    } catch (Declined | CancellationException abandoned) {
      throw abandoned;
    } catch (RuntimeException fault) {
      throw new TrialCrash(subject, number, fault);
    }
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

package electsim.reports.trace;

import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Delayed;
import electsim.core.trace.TraceEvent.Dropped;
import electsim.core.trace.TraceEvent.Sent;
import electsim.core.trace.TraceEvent.ServingChanged;
import electsim.core.trace.TraceEvent.StateChanged;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Tells a trial as it runs. It keeps only each node's last state, however long the trial is. */
public final class Trace {
  /**
   * What to tell, and how.
   *
   * @param unfolded whether to tell every heartbeat and timer
   * @param fromNanos where to begin, with the state of each node at that time
   */
  public record Options(boolean json, boolean unfolded, long fromNanos, long toNanos) {
    public static final Options TEXT = new Options(false, false, 0, Long.MAX_VALUE);
  }

  private final TraceFormat format;
  private final Options options;

  private final Map<Integer, StateChanged> statesBefore = new TreeMap<>();
  private List<Integer> leadersBefore = List.of();
  private boolean begun;

  private long heartbeats;
  private long losses;
  private long foldedNanos;

  private Trace(TraceFormat format, Options options) {
    this.format = format;
    this.options = options;
  }

  /** Runs the trial and prints its trace, for as long as the writer takes it. */
  public static void write(TrialRef trial, Options options, PrintWriter out) {
    try (Printer printer = new Printer(out)) {
      TraceFormat format = options.json() ? new JsonFormat(printer) : new TextFormat(printer);
      new Trace(format, options).tell(trial, printer);
    }
  }

  /** Prints only the figures with which a trace ends. */
  public static void writeFigures(TrialRef trial, Trial result, PrintWriter out) {
    out.println(trial.title());
    new TextFormat(out::println).end(result);
  }

  private void tell(TrialRef trial, Printer printer) {
    format.begin(trial);
    Folding folding = new Folding(this::show, options.unfolded() ? this::show : this::fold);
    Optional<Trial> result =
        trial.traceWhile(
            event -> {
              if (event.atNanos() < options.fromNanos()) {
                remember(event);
              } else if (event.atNanos() <= options.toNanos()) {
                begin();
                folding.accept(event);
              }
              return printer.isRead();
            });
    begin();
    folding.flush();
    endFold();
    result.ifPresent(format::end);
  }

  private void remember(TraceEvent event) {
    if (event instanceof StateChanged change) {
      statesBefore.put(change.node(), change);
    } else if (event instanceof ServingChanged change) {
      leadersBefore = change.leaders();
    }
  }

  private void begin() {
    if (begun) {
      return;
    }
    begun = true;
    long atNanos = options.fromNanos();
    for (StateChanged last : statesBefore.values()) {
      format.event(
          new StateChanged(atNanos, last.node(), last.role(), last.leader(), last.state()));
    }
    if (!statesBefore.isEmpty()) {
      format.event(new ServingChanged(atNanos, leadersBefore));
    }
  }

  private void show(TraceEvent event) {
    endFold();
    format.event(event);
  }

  private void fold(TraceEvent event) {
    foldedNanos = event.atNanos();
    if (event instanceof Sent) {
      heartbeats++;
    } else if (event instanceof Dropped || event instanceof Delayed) {
      losses++;
    }
  }

  private void endFold() {
    if (heartbeats + losses > 0) {
      format.folded(foldedNanos, heartbeats, losses);
      heartbeats = 0;
      losses = 0;
    }
  }
}

package electsim.reports.trace;

import static electsim.core.model.Member.NOBODY;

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
import org.jspecify.annotations.Nullable;

/** Tells a trial as it runs. It keeps only each node's last state, however long the trial is. */
public final class Trace {
  /** How much to tell. */
  public enum Detail {
    /** What happens to the cluster as a whole, and each change of a node's role or leader. */
    ROLES,
    /** All but the heartbeats and timers of which nothing comes. */
    NEWS,
    EVERYTHING
  }

  /**
   * What to tell, and how.
   *
   * @param fromNanos where to begin, with the state of each node at that time
   */
  public record Options(boolean json, Detail detail, long fromNanos, long toNanos) {
    public static final Options TEXT = new Options(false, Detail.NEWS, 0, Long.MAX_VALUE);
  }

  private final TraceFormat format;
  private final Options options;

  private final Map<Integer, StateChanged> states = new TreeMap<>();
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
    Folding folding =
        new Folding(this::show, options.detail() == Detail.NEWS ? this::fold : this::show);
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
      states.put(change.node(), change);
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
    for (StateChanged last : states.values()) {
      format.event(
          new StateChanged(atNanos, last.node(), last.role(), last.leader(), last.state()));
    }
    if (!states.isEmpty()) {
      format.event(new ServingChanged(atNanos, leadersBefore));
    }
  }

  private void show(TraceEvent event) {
    if (options.detail() != Detail.ROLES || concernsRoles(event)) {
      endFold();
      format.event(event);
    }
  }

  private boolean concernsRoles(TraceEvent event) {
    return event instanceof StateChanged change
        ? isNewRole(states.put(change.node(), change), change)
        : Narration.line(event).node() == NOBODY;
  }

  /** Whether a node has another role or leader than it had {@code before}. */
  public static boolean isNewRole(@Nullable StateChanged before, StateChanged now) {
    return before == null || before.role() != now.role() || before.leader() != now.leader();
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

package electsim.reports.replay;

import electsim.core.api.Batch;
import electsim.core.api.Message;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Delayed;
import electsim.core.trace.TraceEvent.Delivered;
import electsim.core.trace.TraceEvent.Dropped;
import electsim.core.trace.TraceEvent.FaultBegan;
import electsim.core.trace.TraceEvent.FaultEnded;
import electsim.core.trace.TraceEvent.MembershipChanged;
import electsim.core.trace.TraceEvent.Noted;
import electsim.core.trace.TraceEvent.Sent;
import electsim.core.trace.TraceEvent.ServingChanged;
import electsim.core.trace.TraceEvent.StateChanged;
import electsim.core.trace.TraceEvent.StepEvent;
import electsim.core.trace.TraceEvent.StepEvent.Phase;
import electsim.core.trace.TraceEvent.TimerExpired;
import electsim.reports.replay.Excerpt.Entry;
import electsim.reports.trace.Folding;
import electsim.reports.trace.Trace;
import electsim.reports.trace.TrialRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Records a trial in bounded memory. A long trial is cut to a window. Within it, each kind of event
 * has its own room, so that a flood of one does not crowd out another.
 */
final class Recorder {
  private final Window window;
  private final Excerpt votes;
  private final Excerpt heartbeats;
  private final Excerpt otherMessages;
  private final Excerpt roles;
  private final Excerpt descriptions;
  private final Excerpt remarks;
  private final Excerpt clusterEvents;

  /** What became of each packet whose sending is kept: its first loss, and its end. */
  private final Map<Long, List<Entry>> fates = new HashMap<>();

  /** The sendings before the window that may yet arrive in it. */
  private final Map<Long, Entry> inFlight = new HashMap<>();

  private final Standing atStart = new Standing();
  private final Standing afterRoles = new Standing();
  private final Standing afterDescriptions = new Standing();
  private final Standing afterClusterEvents = new Standing();
  private final Map<Integer, StateChanged> states = new HashMap<>();

  private long order;
  private long firstNanos = Long.MAX_VALUE;
  private long lastNanos;

  private Recorder(Window window, int room, int nodes) {
    this.window = window;
    votes = new Excerpt("election messages", room, this::forget);
    heartbeats = new Excerpt("heartbeats", room / 2, this::forget);
    otherMessages = new Excerpt("other messages", room / 2, this::forget);
    roles = new Excerpt("changes of role", Math.max(room / 2, 8 * nodes), afterRoles::add);
    descriptions = new Excerpt("changes of state", room / 2, afterDescriptions::add);
    remarks = new Excerpt("timers and notes", room / 2, entry -> {});
    clusterEvents = new Excerpt(Recording.CLUSTER_EVENTS, room / 2, afterClusterEvents::add);
  }

  /**
   * Runs the trial again, as far as the end of the window.
   *
   * @param trial its result, by which the window is chosen
   * @param room how many election messages to keep; every other kind gets half of that
   */
  static Recording record(TrialRef source, Trial trial, Focus focus, int room) {
    Window window = Window.of(source, trial, focus, room);
    Recorder recorder = new Recorder(window, room, source.subject().setup().members().size());
    Folding folding =
        new Folding(event -> recorder.add(event, false), event -> recorder.add(event, true));
    Predicate<TraceEvent> untilEnd =
        event -> {
          boolean wanted = event.atNanos() <= window.toNanos();
          if (wanted) {
            folding.accept(event);
          }
          return wanted;
        };
    boolean ended = source.traceWhile(untilEnd).isPresent();
    folding.flush();
    recorder.inFlight.values().forEach(recorder::forget);
    long endNanos = ended ? Math.max(recorder.lastNanos, trial.simulatedNanos()) : window.toNanos();
    Window shown = window.within(Math.min(0, recorder.firstNanos), endNanos);
    boolean cut = !ended || shown.fromNanos() > 0;
    return new Recording(source, trial, shown, cut, recorder.entries(), recorder.gaps());
  }

  static boolean isElection(Message message) {
    return message instanceof Batch batch
        ? batch.messages().stream().anyMatch(Recorder::isElection)
        : message instanceof Message.Election;
  }

  private void add(TraceEvent event, boolean routine) {
    Entry entry = new Entry(order++, event, routine);
    firstNanos = Math.min(firstNanos, event.atNanos());
    lastNanos = event.atNanos();
    boolean newRole =
        event instanceof StateChanged change
            && Trace.isNewRole(states.put(change.node(), change), change);
    if (event instanceof Sent sent) {
      fates.put(sent.packet(), new ArrayList<>(1));
      if (isEarly(entry)) {
        inFlight.put(sent.packet(), entry);
      } else {
        addMessage(entry);
      }
    } else if (event instanceof Delivered delivered) {
      addFate(delivered.packet(), entry);
    } else if (event instanceof Delayed delayed) {
      addFate(delayed.packet(), entry);
    } else if (event instanceof Dropped dropped) {
      addFate(dropped.packet(), entry);
    } else if (isEarly(entry)) {
      atStart.add(entry);
    } else if (event instanceof StateChanged) {
      (newRole ? roles : descriptions).add(entry);
    } else if (!(event instanceof TimerExpired || event instanceof Noted)) {
      clusterEvents.add(entry);
    } else if (!routine) {
      remarks.add(entry);
    }
  }

  private boolean isEarly(Entry entry) {
    return entry.event().atNanos() < window.fromNanos();
  }

  private void addMessage(Entry sent) {
    boolean election = isElection(((Sent) sent.event()).message());
    (sent.routine() ? heartbeats : election ? votes : otherMessages).add(sent);
  }

  private void addFate(long packet, Entry entry) {
    boolean ends = !(entry.event() instanceof Delayed);
    List<Entry> fate = fates.get(packet);
    if (fate != null && (fate.isEmpty() || ends)) {
      fate.add(entry);
    }
    Entry early = ends ? inFlight.remove(packet) : null;
    if (early != null && isEarly(entry)) {
      forget(early);
    } else if (early != null) {
      addMessage(early);
    }
  }

  private void forget(Entry sent) {
    fates.remove(((Sent) sent.event()).packet());
  }

  private Stream<Excerpt> excerpts() {
    return Stream.of(votes, heartbeats, otherMessages, roles, descriptions, remarks, clusterEvents);
  }

  private List<Entry> entries() {
    Stream<Standing> standings =
        Stream.of(atStart, afterRoles, afterDescriptions, afterClusterEvents);
    return Stream.of(
            excerpts().flatMap(Excerpt::entries),
            standings.flatMap(Standing::entries),
            fates.values().stream().flatMap(List::stream))
        .flatMap(entries -> entries)
        .sorted(Comparator.comparingLong(Entry::order))
        .toList();
  }

  private List<Recording.Gap> gaps() {
    return excerpts().flatMap(excerpt -> excerpt.gap().stream()).toList();
  }

  /** Of events that are left out, those whose effect outlasts them all. */
  private static final class Standing {
    private final Map<Integer, Entry> states = new HashMap<>();
    private final Map<Integer, Entry> faults = new HashMap<>();

    /** The last word on the serving leaders, and on the members, by the event's class. */
    private final Map<Class<?>, Entry> latest = new HashMap<>();

    private final List<Entry> steps = new ArrayList<>(2);

    void add(Entry entry) {
      if (entry.event() instanceof StateChanged change) {
        states.put(change.node(), entry);
      } else if (entry.event() instanceof FaultBegan began) {
        faults.put(began.occurrence(), entry);
      } else if (entry.event() instanceof FaultEnded ended) {
        // The end of a fault whose beginning is shown must be shown too.
        if (faults.remove(ended.occurrence()) == null) {
          faults.put(ended.occurrence(), entry);
        }
      } else if (entry.event() instanceof ServingChanged
          || entry.event() instanceof MembershipChanged) {
        latest.put(entry.event().getClass(), entry);
      } else if (entry.event() instanceof StepEvent step && step.phase() != Phase.REFUSED) {
        // One step runs at a time. Its end is kept unless its beginning is left out too.
        boolean closes =
            !steps.isEmpty()
                && ((StepEvent) steps.get(steps.size() - 1).event()).phase() == Phase.BEGAN;
        if (closes) {
          steps.remove(steps.size() - 1);
        } else {
          steps.add(entry);
        }
      }
    }

    Stream<Entry> entries() {
      return Stream.of(states.values(), faults.values(), latest.values(), steps)
          .flatMap(kept -> kept.stream());
    }
  }
}

package electsim.reports.replay;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.model.Time;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.FaultBegan;
import electsim.core.trace.TraceEvent.Sent;
import electsim.core.trace.TraceEvent.ServingChanged;
import electsim.core.trace.TraceEvent.StateChanged;
import electsim.core.trace.TraceEvent.Violated;
import electsim.reports.trace.TrialRef;
import electsim.scenarios.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RecorderTest {
  private static final Scenario LONG =
      Scenario.parse(
          """
          { "nodes": 5, "algorithms": ["raft", "bully"], "duration": "30s",
            "workload": { "writesPerSecond": 50 },
            "faults": [
              { "type": "slow-disk", "target": 1, "fsync": "2ms", "at": "1s" },
              { "type": "partition", "groups": [["leader"]], "at": "10s", "for": "1s" } ] }
          """);

  private static Recording record(TrialRef source, Focus focus, int room) {
    return Recorder.record(source, source.run(), focus, room);
  }

  private static List<TraceEvent> events(Recording recording) {
    return recording.entries().stream().map(Excerpt.Entry::event).toList();
  }

  private static List<TraceEvent> trace(TrialRef source) {
    List<TraceEvent> events = new ArrayList<>();
    source.traceWhile(events::add);
    return events;
  }

  private static Map<Integer, StateChanged> statesAt(List<TraceEvent> events, long nanos) {
    Map<Integer, StateChanged> states = new TreeMap<>();
    for (TraceEvent event : events) {
      if (event instanceof StateChanged change && event.atNanos() <= nanos) {
        states.put(change.node(), change);
      }
    }
    return states;
  }

  private static List<Long> packetsFromZero(List<TraceEvent> events) {
    return events.stream()
        .filter(event -> event instanceof Sent && event.atNanos() >= 0)
        .map(event -> ((Sent) event).packet())
        .toList();
  }

  @Test
  void aShortTrialIsWhole() {
    TrialRef source = new TrialRef(LONG.with("duration", "2s").cases().get(0), 1);
    Recording recording = record(source, new Focus.LongestOutage(), Replay.FULL_ROOM);

    assertThat(recording.cut()).isFalse();
    assertThat(recording.gaps()).isEmpty();
    assertThat(packetsFromZero(events(recording)))
        .isNotEmpty()
        .isEqualTo(packetsFromZero(trace(source)));
  }

  @Test
  void aLongTrialIsCutToItsOutageAndKeepsTheFaultsThatStillHold() {
    Recording recording =
        record(new TrialRef(LONG.cases().get(0), 1), new Focus.LongestOutage(), 1_000);
    long endNanos = 10 * Time.SECOND + recording.trial().outages().get(0).servingNanos();

    assertThat(recording.cut()).isTrue();
    assertThat(recording.window().fromNanos()).isStrictlyBetween(9 * Time.SECOND, 10 * Time.SECOND);
    assertThat(recording.window().toNanos()).isStrictlyBetween(endNanos, 11 * Time.SECOND);
    assertThat(events(recording)).filteredOn(FaultBegan.class::isInstance).hasSize(2);
  }

  @Test
  void aViolationIsShownFromItsFaultToTheEndOfItsSplitBrain() {
    Recording recording =
        record(new TrialRef(LONG.cases().get(1), 1), new Focus.Violation(), 1_000);

    assertThat(recording.cut()).isTrue();
    assertThat(recording.window().focusFromNanos()).isEqualTo(10 * Time.SECOND);
    assertThat(recording.window().focusToNanos()).isBetween(11 * Time.SECOND, 13 * Time.SECOND);
    assertThat(events(recording))
        .anyMatch(event -> event instanceof ServingChanged change && change.leaders().size() == 2)
        .anyMatch(Violated.class::isInstance);
  }

  @Test
  void aWindowHasEveryArrivalThoughItsMessageWasSentBefore() {
    Scenario far = LONG.with("duration", "3s").with("network.latency", "20ms");
    TrialRef source = new TrialRef(far.cases().get(0), 1);
    Focus.Span span = new Focus.Span(Time.millis(2_010), Time.millis(2_100));
    Recording recording = record(source, span, Replay.FULL_ROOM);
    List<TraceEvent> arrivals =
        trace(source).stream()
            .filter(event -> event instanceof TraceEvent.Delivered)
            .filter(
                event -> event.atNanos() >= span.fromNanos() && event.atNanos() <= span.toNanos())
            .toList();

    assertThat(events(recording))
        .anyMatch(event -> event instanceof Sent && event.atNanos() < span.fromNanos())
        .filteredOn(TraceEvent.Delivered.class::isInstance)
        .map(event -> ((TraceEvent.Delivered) event).packet())
        .isEqualTo(
            arrivals.stream().map(event -> ((TraceEvent.Delivered) event).packet()).toList());
  }

  @Property(seed = "1", tries = 5)
  void whatIsKeptIsBoundedAndTrueOutsideItsGaps(
      @ForAll @IntRange(min = 1, max = 1_000) int trial,
      @ForAll @IntRange(min = 20, max = 400) int room) {
    TrialRef source = new TrialRef(LONG.with("duration", "12s").cases().get(0), trial);
    Recording recording = record(source, new Focus.Span(9 * Time.SECOND, 12 * Time.SECOND), room);
    List<TraceEvent> kept = events(recording);
    List<TraceEvent> all = trace(source);

    assertThat(recording.gaps()).isNotEmpty();
    assertThat(kept).hasSizeLessThan(10 * room);
    assertThat(RecordingJson.of(recording).get("events")).hasSameSizeAs(kept);
    List<Long> known =
        kept.stream()
            .map(TraceEvent::atNanos)
            .filter(nanos -> nanos >= recording.window().fromNanos())
            .filter(nanos -> recording.gaps().stream().noneMatch(gap -> hidesStates(gap, nanos)))
            .toList();
    assertThat(known).isNotEmpty();
    known.forEach(nanos -> assertThat(statesAt(kept, nanos)).isEqualTo(statesAt(all, nanos)));
  }

  private static boolean hidesStates(Recording.Gap gap, long nanos) {
    return gap.kind().startsWith("changes") && gap.fromNanos() <= nanos && nanos < gap.toNanos();
  }
}

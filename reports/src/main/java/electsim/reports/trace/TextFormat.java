package electsim.reports.trace;

import static electsim.core.model.Member.NOBODY;
import static electsim.core.result.Outage.ABSENT;
import static electsim.core.result.Outage.UNFINISHED;
import static electsim.reports.trace.Narration.millis;

import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Delayed;
import electsim.core.trace.TraceEvent.Dropped;
import electsim.core.trace.TraceEvent.Sent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A trace for people: columns of time, node and event, and then each outage's figures. */
final class TextFormat implements TraceFormat {
  private final Consumer<String> lines;

  // A broadcast takes one line, so a send waits to see whether the same goes to another node.
  private @Nullable Sent broadcast;
  private final List<Integer> receivers = new ArrayList<>();
  private final List<TraceEvent> losses = new ArrayList<>();

  TextFormat(Consumer<String> lines) {
    this.lines = lines;
  }

  @Override
  public void begin(TrialRef trial) {
    lines.accept(trial.title());
    lines.accept("");
    row("time (ms)", "node", "event", "");
  }

  @Override
  public void event(TraceEvent event) {
    if (isLossOfLastSent(event)) {
      losses.add(event);
      return;
    }
    if (!continuesBroadcast(event)) {
      endBroadcast();
    }
    if (event instanceof Sent sent) {
      broadcast = sent;
      receivers.add(sent.to());
    } else {
      row(event.atNanos(), Narration.line(event));
    }
  }

  @Override
  public void folded(long atNanos, long heartbeats, long lost) {
    endBroadcast();
    List<String> parts = new ArrayList<>();
    if (heartbeats > 0) {
      parts.add(count(heartbeats, "heartbeat"));
    }
    if (lost > 0) {
      parts.add(count(lost, "lost packet") + ", as before");
    }
    row("", "", "...", String.join("; ", parts));
  }

  @Override
  public void end(Trial trial) {
    endBroadcast();
    trial.outages().forEach(this::outage);
    lines.accept("");
    lines.accept(
        String.join(
            ", ",
            millis(trial.simulatedNanos()) + " ms simulated",
            count(trial.traffic().messages(), "message"),
            count(trial.outages().size(), "outage"),
            count(trial.leadership().leaderChanges(), "leader change")));
    if (trial.violations().any()) {
      lines.accept("Violations: " + String.join(", ", Narration.names(trial.violations())));
    }
    if (trial.cap() != null) {
      lines.accept("The trial stopped at " + trial.cap().advice());
    }
  }

  private boolean isLossOfLastSent(TraceEvent event) {
    return broadcast != null
        && event.atNanos() == broadcast.atNanos()
        && ((event instanceof Delayed delayed && delayed.packet() == broadcast.packet())
            || (event instanceof Dropped dropped && dropped.packet() == broadcast.packet()));
  }

  private boolean continuesBroadcast(TraceEvent event) {
    return broadcast != null
        && event instanceof Sent next
        && next.atNanos() == broadcast.atNanos()
        && next.from() == broadcast.from()
        && next.message().equals(broadcast.message());
  }

  private void endBroadcast() {
    if (broadcast != null) {
      row(broadcast.atNanos(), Narration.broadcast(broadcast, receivers));
      broadcast = null;
      receivers.clear();
      losses.forEach(loss -> row(loss.atNanos(), Narration.line(loss)));
      losses.clear();
    }
  }

  private void outage(Outage outage) {
    String cause = outage.fault().isEmpty() ? "" : ", after " + outage.fault();
    lines.accept("");
    lines.accept("Outage from " + millis(outage.startNanos()) + " ms" + cause);
    figure("detected", outage.detectedNanos(), "");
    if (outage.firstElectedNanos() != outage.electedNanos()) {
      figure("first win", outage.firstElectedNanos(), "");
    }
    String effort =
        count(outage.rounds(), "round")
            + ", "
            + count(outage.electionMessages(), "election message");
    figure("elected", outage.electedNanos(), effort);
    String who = outage.electedNanos() == ABSENT ? ", the old leader" : "";
    figure("serving", outage.servingNanos(), "node " + outage.winner() + who);
    figure("agreed", outage.agreedNanos(), "");
  }

  private void figure(String name, long nanos, String remark) {
    if (nanos != ABSENT) {
      String value =
          nanos == UNFINISHED
              ? "   not by the end of the trial"
              : right(millis(nanos), 12) + " ms  " + remark;
      lines.accept(("  " + left(name, 9) + value).stripTrailing());
    }
  }

  private void row(long atNanos, Narration.Line line) {
    String node = line.node() == NOBODY ? "" : Integer.toString(line.node());
    row(millis(atNanos), node, line.verb(), line.text());
  }

  private void row(String time, String node, String verb, String text) {
    lines.accept((right(time, 11) + right(node, 6) + "  " + left(verb, 8) + text).stripTrailing());
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  private static String left(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.length()));
  }

  private static String right(String text, int width) {
    return " ".repeat(Math.max(0, width - text.length())) + text;
  }
}

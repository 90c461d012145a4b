package electsim.reports.trace;

import static electsim.core.model.Member.NOBODY;
import static java.util.stream.Collectors.joining;

import electsim.core.api.Batch;
import electsim.core.api.Message;
import electsim.core.result.Violation;
import electsim.core.result.Violations;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Delayed;
import electsim.core.trace.TraceEvent.Delivered;
import electsim.core.trace.TraceEvent.Dropped;
import electsim.core.trace.TraceEvent.FaultBegan;
import electsim.core.trace.TraceEvent.FaultEnded;
import electsim.core.trace.TraceEvent.FaultSkipped;
import electsim.core.trace.TraceEvent.MembershipChanged;
import electsim.core.trace.TraceEvent.Noted;
import electsim.core.trace.TraceEvent.Sent;
import electsim.core.trace.TraceEvent.ServingChanged;
import electsim.core.trace.TraceEvent.StateChanged;
import electsim.core.trace.TraceEvent.StepEvent;
import electsim.core.trace.TraceEvent.TimerExpired;
import electsim.core.trace.TraceEvent.Violated;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The words for events, which the text trace and the replay share. */
public final class Narration {
  private Narration() {}

  /**
   * An event in words.
   *
   * @param node whose event it is; {@link electsim.core.model.Member#NOBODY} for the cluster's
   */
  public record Line(int node, String verb, String text) {}

  public static Line line(TraceEvent event) {
    if (event instanceof Sent e) {
      return broadcast(e, List.of(e.to()));
    }
    if (event instanceof Delivered e) {
      return new Line(e.to(), "gets", "from " + e.from() + ": " + words(e.message()));
    }
    if (event instanceof Delayed e) {
      String text = type(e.message()) + " to " + e.to() + ": " + e.reason();
      return new Line(e.from(), "delayed", text + ", so TCP will try again");
    }
    if (event instanceof Dropped e) {
      return new Line(e.from(), "dropped", type(e.message()) + " to " + e.to() + ": " + e.reason());
    }
    if (event instanceof TimerExpired e) {
      return new Line(e.node(), "timer", e.name());
    }
    if (event instanceof Noted e) {
      return new Line(e.node(), "note", e.text());
    }
    if (event instanceof StateChanged e) {
      return new Line(e.node(), "is", e.state() + observed(e));
    }
    if (event instanceof FaultBegan e) {
      return new Line(NOBODY, "FAULT", e.description());
    }
    if (event instanceof FaultEnded e) {
      return new Line(NOBODY, "HEALED", e.description());
    }
    if (event instanceof FaultSkipped e) {
      return new Line(NOBODY, "SKIPPED", e.type() + ": it has nothing to hit");
    }
    if (event instanceof StepEvent e) {
      return step(e);
    }
    if (event instanceof ServingChanged e) {
      return serving(e.leaders());
    }
    if (event instanceof MembershipChanged e) {
      return new Line(NOBODY, "MEMBERS", e.membership().toString());
    }
    return new Line(NOBODY, "UNSAFE", ((Violated) event).description());
  }

  /** One message sent to several nodes at once. */
  static Line broadcast(Sent first, List<Integer> receivers) {
    return new Line(first.from(), "sends", "to " + ids(receivers) + ": " + words(first.message()));
  }

  /** A message as its protocol writes it, without the empty brackets of a bare record. */
  public static String words(Message message) {
    if (message instanceof Batch batch) {
      return batch.messages().stream().map(Narration::words).collect(joining(" + "));
    }
    String text = message.toString();
    return text.equals(type(message) + "[]") ? type(message) : text;
  }

  /** The name under which results count a message. */
  public static String type(Message message) {
    return message.getClass().getSimpleName();
  }

  /** Whole microseconds: as fine as a trace or a replay shows time. */
  public static long micros(long nanos) {
    return Math.floorDiv(nanos + 500, 1_000);
  }

  /** A time in milliseconds, without the unit: "163.204". */
  public static String millis(long nanos) {
    return BigDecimal.valueOf(micros(nanos), 3).toPlainString();
  }

  /** The names of those that occurred. */
  public static List<String> names(Violations violations) {
    return violations.all().stream()
        .filter(each -> each != Violation.SPLIT_BRAIN || !violations.splitBrainAtEnd())
        .map(Violation::words)
        .toList();
  }

  /** Lists ids, and shortens the runs of a large cluster: "1, 2, 4-101". */
  static String ids(List<Integer> ids) {
    List<String> parts = new ArrayList<>();
    int first = 0;
    while (first < ids.size()) {
      int last = first;
      while (last + 1 < ids.size() && ids.get(last + 1) == ids.get(last) + 1) {
        last++;
      }
      boolean isRun = last - first >= 4;
      parts.add(ids.get(first) + (isRun ? "-" + ids.get(last) : ""));
      first = isRun ? last + 1 : first + 1;
    }
    return String.join(", ", parts);
  }

  /** What the observer knows of a node, and the node itself may not. */
  private static String observed(StateChanged change) {
    return switch (change.role()) {
      case CLAIMANT -> " (not serving)";
      case STALLED -> " (stalled)";
      default -> "";
    };
  }

  private static Line step(StepEvent event) {
    String verb =
        switch (event.phase()) {
          case BEGAN -> "STEP";
          case REFUSED -> "REFUSED";
          case ENDED -> "DONE";
          case STUCK -> "STUCK";
        };
    String remark = event.remark().isEmpty() ? "" : ": " + event.remark();
    return new Line(NOBODY, verb, event.action() + " (step " + event.step() + ")" + remark);
  }

  private static Line serving(List<Integer> leaders) {
    return switch (leaders.size()) {
      case 0 -> new Line(NOBODY, "OUTAGE", "no leader is serving");
      case 1 -> new Line(NOBODY, "SERVING", "leader " + leaders.get(0));
      default ->
          new Line(
              NOBODY,
              "UNSAFE",
              "split brain: leaders " + ids(leaders.stream().sorted().toList()) + " serve at once");
    };
  }
}

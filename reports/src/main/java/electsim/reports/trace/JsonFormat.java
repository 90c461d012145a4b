package electsim.reports.trace;

import static electsim.core.model.Member.NOBODY;
import static electsim.core.result.Outage.ABSENT;
import static electsim.core.result.Outage.UNFINISHED;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.api.Message;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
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
import electsim.scenarios.Case;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A trace for programs: one JSON object a line, with exact times in milliseconds. */
final class JsonFormat implements TraceFormat {
  private final Consumer<String> lines;

  JsonFormat(Consumer<String> lines) {
    this.lines = lines;
  }

  @Override
  public void begin(TrialRef trial) {
    Case subject = trial.subject();
    ObjectNode begin =
        line("begin").put("label", subject.label()).put("variant", subject.variant());
    begin.putObject("point").setAll(subject.point());
    write(begin.put("trial", trial.number()).put("seed", subject.seed()));
  }

  @Override
  public void event(TraceEvent event) {
    write(toJson(event));
  }

  @Override
  public void folded(long atNanos, long heartbeats, long lost) {
    write(line("folded", atNanos).put("heartbeats", heartbeats).put("lost", lost));
  }

  @Override
  public void end(Trial trial) {
    trial.outages().forEach(outage -> write(toJson(outage)));
    ObjectNode end =
        line("end")
            .put("simulatedMs", millis(trial.simulatedNanos()))
            .put("messages", trial.traffic().messages())
            .put("leaderChanges", trial.leadership().leaderChanges())
            .put("unavailableMs", millis(trial.leadership().unavailableNanos()))
            .put("capped", trial.capped());
    Narration.names(trial.violations()).forEach(end.putArray("violations")::add);
    write(end);
  }

  private static ObjectNode toJson(TraceEvent event) {
    long at = event.atNanos();
    if (event instanceof Sent e) {
      return packet(line("sent", at), e.packet(), e.from(), e.to(), e.message());
    }
    if (event instanceof Delivered e) {
      return packet(line("delivered", at), e.packet(), e.from(), e.to(), e.message());
    }
    if (event instanceof Delayed e) {
      return packet(line("delayed", at), e.packet(), e.from(), e.to(), e.message())
          .put("reason", e.reason());
    }
    if (event instanceof Dropped e) {
      return packet(line("dropped", at), e.packet(), e.from(), e.to(), e.message())
          .put("reason", e.reason());
    }
    if (event instanceof TimerExpired e) {
      return line("timer", at).put("node", e.node()).put("name", e.name());
    }
    if (event instanceof Noted e) {
      return line("note", at).put("node", e.node()).put("text", e.text());
    }
    if (event instanceof StateChanged e) {
      return line("state", at)
          .put("node", e.node())
          .put("role", e.role().name().toLowerCase(Locale.ROOT))
          .put("leader", id(e.leader()))
          .put("state", e.state());
    }
    if (event instanceof FaultBegan e) {
      ObjectNode fault = line("fault", at).put("occurrence", e.occurrence()).put("type", e.type());
      e.nodes().forEach(fault.putArray("nodes")::add);
      return fault.put("text", e.description());
    }
    if (event instanceof FaultEnded e) {
      return line("healed", at).put("occurrence", e.occurrence()).put("text", e.description());
    }
    if (event instanceof FaultSkipped e) {
      return line("skipped", at).put("type", e.type());
    }
    if (event instanceof StepEvent e) {
      return line("step", at)
          .put("phase", e.phase().name().toLowerCase(Locale.ROOT))
          .put("step", e.step())
          .put("node", id(e.node()))
          .put("text", e.action())
          .put("remark", e.remark());
    }
    if (event instanceof ServingChanged e) {
      ObjectNode serving = line("serving", at);
      e.leaders().forEach(serving.putArray("leaders")::add);
      return serving;
    }
    if (event instanceof MembershipChanged e) {
      ObjectNode members = line("members", at);
      IntStream.of(e.membership().voters()).forEach(members.putArray("voters")::add);
      IntStream.of(e.membership().observers()).forEach(members.putArray("observers")::add);
      return members;
    }
    return line("violation", at).put("text", ((Violated) event).description());
  }

  private static ObjectNode toJson(Outage outage) {
    return line("outage")
        .put("startMs", millis(outage.startNanos()))
        .put("fault", outage.fault())
        .put("finished", outage.isFinished())
        .put("detectedMs", figure(outage.detectedNanos()))
        .put("firstElectedMs", figure(outage.firstElectedNanos()))
        .put("electedMs", figure(outage.electedNanos()))
        .put("servingMs", figure(outage.servingNanos()))
        .put("agreedMs", figure(outage.agreedNanos()))
        .put("electionMessages", known(outage.electionMessages()))
        .put("rounds", known(outage.rounds()))
        .put("winner", id(outage.winner()));
  }

  private static ObjectNode packet(
      ObjectNode line, long packet, int from, int to, Message message) {
    return line.put("packet", packet)
        .put("from", from)
        .put("to", to)
        .put("type", Narration.type(message))
        .put("message", Narration.words(message));
  }

  private static ObjectNode line(String event) {
    return JsonNodeFactory.instance.objectNode().put("event", event);
  }

  private static ObjectNode line(String event, long atNanos) {
    return line(event).put("atMs", millis(atNanos));
  }

  private static BigDecimal millis(long nanos) {
    return BigDecimal.valueOf(nanos, 6);
  }

  private static @Nullable BigDecimal figure(long nanos) {
    return known(nanos) == null ? null : millis(nanos);
  }

  private static @Nullable Long known(long figure) {
    return figure == ABSENT || figure == UNFINISHED ? null : figure;
  }

  private static @Nullable Integer id(int node) {
    return node == NOBODY ? null : node;
  }

  private void write(ObjectNode line) {
    lines.accept(line.toString());
  }
}

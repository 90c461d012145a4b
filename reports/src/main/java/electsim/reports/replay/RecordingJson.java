package electsim.reports.replay;

import static electsim.core.model.Member.NOBODY;
import static electsim.core.result.Outage.ABSENT;
import static electsim.core.result.Outage.UNFINISHED;
import static electsim.reports.trace.Narration.micros;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.api.Message;
import electsim.core.model.Member;
import electsim.core.result.Cap;
import electsim.core.result.Outage;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Delayed;
import electsim.core.trace.TraceEvent.Delivered;
import electsim.core.trace.TraceEvent.Dropped;
import electsim.core.trace.TraceEvent.FaultBegan;
import electsim.core.trace.TraceEvent.FaultEnded;
import electsim.core.trace.TraceEvent.MembershipChanged;
import electsim.core.trace.TraceEvent.Sent;
import electsim.core.trace.TraceEvent.ServingChanged;
import electsim.core.trace.TraceEvent.StateChanged;
import electsim.core.trace.TraceEvent.StepEvent;
import electsim.reports.trace.Narration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A recording as {@code recording.js} reads it. Times are whole microseconds of the trial. */
final class RecordingJson {
  private static final int MAX_MESSAGE_CHARACTERS = 200;

  private final ArrayNode events = JsonNodeFactory.instance.arrayNode();

  /** Where each packet's sending stands among the events. */
  private final Map<Long, Integer> sendings = new HashMap<>();

  private long lastMicros;

  private RecordingJson() {}

  static ObjectNode of(Recording recording) {
    Window window = recording.window();
    Cap cap = recording.trial().cap();
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("from", micros(window.fromNanos()))
            .put("to", micros(window.toNanos()))
            .put("focusFrom", micros(window.focusFromNanos()))
            .put("focusTo", micros(window.focusToNanos()))
            .put("subject", window.subject())
            .put("cut", recording.cut())
            .put("cap", cap == null ? "" : cap.advice())
            .put("outageCount", recording.trial().outages().size());
    Narration.names(recording.trial().violations()).forEach(json.putArray("violations")::add);

    ArrayNode nodes = json.putArray("nodes");
    for (Member member : recording.source().subject().setup().members()) {
      nodes
          .addObject()
          .put("id", member.id())
          .put("site", member.site())
          .put("seat", member.role().name().toLowerCase(Locale.ROOT));
    }
    ArrayNode outages = json.putArray("outages");
    List<Outage> all = recording.trial().outages();
    for (int i = 0; i < all.size(); i++) {
      if (recording.shows(all.get(i))) {
        describe(all.get(i), outages.addObject().put("number", i + 1));
      }
    }
    ArrayNode gaps = json.putArray("gaps");
    for (Recording.Gap gap : recording.gaps()) {
      gaps.addObject()
          .put("kind", gap.kind())
          .put("count", gap.count())
          .put("from", micros(gap.fromNanos()))
          .put("to", micros(gap.toNanos()));
    }
    RecordingJson writer = new RecordingJson();
    recording.entries().forEach(writer::add);
    return json.set("events", writer.events);
  }

  private static void describe(Outage outage, ObjectNode json) {
    json.put("start", micros(outage.startNanos())).put("fault", outage.fault());
    putTime(json, "detected", outage, outage.detectedNanos());
    putTime(json, "elected", outage, outage.electedNanos());
    putTime(json, "serving", outage, outage.servingNanos());
    if (outage.isFinished()) {
      json.put("winner", outage.winner()).put("rounds", outage.rounds());
    }
  }

  private static void putTime(ObjectNode json, String name, Outage outage, long sinceStartNanos) {
    if (sinceStartNanos != ABSENT && sinceStartNanos != UNFINISHED) {
      json.put(name, micros(outage.startNanos() + sinceStartNanos));
    }
  }

  private void add(Excerpt.Entry entry) {
    TraceEvent event = entry.event();
    // Small differences compress far better than times and packet numbers do.
    ObjectNode json = events.addObject().put("after", micros(event.atNanos()) - lastMicros);
    lastMicros = micros(event.atNanos());
    if (entry.routine()) {
      json.put("routine", true);
    }
    if (event instanceof Sent sent) {
      sendings.put(sent.packet(), events.size());
      json.put("verb", "sends").put("node", sent.from()).put("to", sent.to());
      json.put("kind", kind(sent.message())).put("text", shorten(Narration.words(sent.message())));
    } else if (event instanceof Delivered delivered) {
      putFate(json, "gets", delivered.packet());
    } else if (event instanceof Delayed delayed) {
      putFate(json, "delayed", delayed.packet()).put("reason", delayed.reason());
    } else if (event instanceof Dropped dropped) {
      putFate(json, "dropped", dropped.packet()).put("reason", dropped.reason());
    } else {
      Narration.Line line = Narration.line(event);
      json.put("verb", line.verb()).put("text", line.text());
      if (line.node() != NOBODY) {
        json.put("node", line.node());
      }
      putDetails(json, event);
    }
  }

  private ObjectNode putFate(ObjectNode json, String verb, long packet) {
    int sending = Objects.requireNonNull(sendings.get(packet));
    return json.put("verb", verb).put("sentEventsAgo", events.size() - sending);
  }

  private static void putDetails(ObjectNode json, TraceEvent event) {
    if (event instanceof StateChanged change) {
      json.put("role", change.role().name().toLowerCase(Locale.ROOT))
          .put("leader", change.leader());
    } else if (event instanceof FaultBegan began) {
      began.nodes().forEach(json.put("begins", began.occurrence()).putArray("nodes")::add);
    } else if (event instanceof FaultEnded ended) {
      json.put("ends", ended.occurrence());
    } else if (event instanceof ServingChanged change) {
      change.leaders().forEach(json.putArray("leaders")::add);
    } else if (event instanceof MembershipChanged change) {
      IntStream.of(change.membership().voters()).forEach(json.putArray("voters")::add);
      IntStream.of(change.membership().observers()).forEach(json.putArray("observers")::add);
    } else if (event instanceof StepEvent step) {
      json.put("phase", step.phase().name().toLowerCase(Locale.ROOT))
          .put("action", step.action())
          .put("remark", step.remark());
    }
  }

  private static String kind(Message message) {
    if (Recorder.isElection(message)) {
      return "election";
    }
    return message.isHeartbeat() ? "heartbeat" : "other";
  }

  private static String shorten(String text) {
    return text.length() <= MAX_MESSAGE_CHARACTERS
        ? text
        : text.substring(0, MAX_MESSAGE_CHARACTERS) + "…";
  }
}

package electsim.workbench;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.model.Time;
import electsim.core.result.Trial;
import electsim.reports.replay.Focus;
import electsim.reports.replay.Replay;
import electsim.reports.trace.TrialRef;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What is on show in the player: one trial of a scenario, in one case or in two side by side. */
final class Stage {
  private static final int MOST_SHOWN = 2;
  private static final String DURATION = "duration";

  /**
   * A changed scenario.
   *
   * @param cases the places in it of those on show
   * @param note what else had to change, as a sentence; may be empty
   */
  record Changed(String text, List<Integer> cases, String note) {}

  private final ScenarioText text;
  private final Function<ScenarioText, Scenario> checker;
  private final Scenario scenario;
  private final List<Integer> places;
  private final long trial;

  /**
   * Checks the text.
   *
   * @param places those of the cases to show, among the scenario's
   */
  Stage(
      ScenarioText text,
      Function<ScenarioText, Scenario> checker,
      List<Integer> places,
      long trial) {
    this.text = text;
    this.checker = checker;
    this.scenario = checker.apply(text);
    this.places = places;
    this.trial = trial;
    if (places.isEmpty()
        || places.size() > MOST_SHOWN
        || places.stream().anyMatch(place -> place < 0 || place >= scenario.cases().size())) {
      throw new BadInput("choose one or two of the scenario's cases");
    }
    if (trial < 1) {
      throw new BadInput("the trial must be a number from 1");
    }
  }

  /** A time of the player's, which counts microseconds. */
  static long nanos(JsonNode micros) {
    return Math.max(-Time.LIMIT, Math.min(Time.micros(micros.asDouble()), Time.LIMIT));
  }

  /** The same trial of a changed scenario. */
  Stage of(ScenarioText changed, List<Integer> newPlaces) {
    return new Stage(changed, checker, newPlaces, trial);
  }

  ScenarioText text() {
    return text;
  }

  Scenario scenario() {
    return scenario;
  }

  List<Integer> places() {
    return places;
  }

  List<TrialRef> trials() {
    return places.stream().map(place -> new TrialRef(scenario.cases().get(place), trial)).toList();
  }

  /** Its variant and point are those of both. */
  Case first() {
    return scenario.cases().get(places.get(0));
  }

  /** A long trial is cut to a window: around a time if one is given, or else its worst moment. */
  Object replays(JsonNode aroundMicros) {
    Focus focus =
        aroundMicros.isNumber() ? new Focus.Around(nanos(aroundMicros)) : new Focus.Violation();
    return Map.of("replays", trials().stream().map(each -> Replay.alone(each, focus)).toList());
  }

  /** The scenario with a duration at least twice as long as what is on show. */
  Changed lengthened() {
    long nanos =
        trials().stream().map(TrialRef::run).mapToLong(Trial::simulatedNanos).max().orElse(0);
    Stage longer = lasting(2 * nanos);
    return longer.asChanged(longer.durationNote());
  }

  /** With a round duration of at least so long, set where it takes effect for the cases on show. */
  Stage lasting(long leastNanos) {
    long nanos = Time.SECOND;
    for (int step = 0; nanos < leastNanos; step++) {
      nanos = step % 3 == 1 ? nanos / 2 * 5 : nanos * 2; // 1, 2, 5, 10 and so on.
    }
    if (first().point().containsKey(DURATION)) {
      throw new BadInput("the sweep sets the duration; lengthen it there");
    }
    JsonPointer path = JsonPointer.empty().appendProperty(DURATION);
    String variant = first().variant();
    if (variant != null && text.json().path("variants").path(variant).has(DURATION)) {
      path = JsonPointer.compile("/variants").appendProperty(variant).append(path);
    }
    return of(text.with(path, Json.tree(Time.format(nanos))), places);
  }

  String durationNote() {
    return "The duration is now " + Time.format(first().setup().durationNanos()) + ".";
  }

  Changed asChanged(String note) {
    return new Changed(text.text(), places, note);
  }
}

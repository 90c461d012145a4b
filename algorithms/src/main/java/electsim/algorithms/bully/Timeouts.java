package electsim.algorithms.bully;

import electsim.core.api.Settings;
import electsim.core.model.Time;
import java.util.ArrayList;
import java.util.List;

/** One node's settings. */
record Timeouts(
    long heartbeatNanos,
    long failureNanos,
    long answerNanos,
    long coordinatorNanos,
    long announcementGapNanos) {
  static Timeouts of(Settings settings, int voters) {
    long answerNanos = settings.get(Bully.ANSWER_TIMEOUT);
    return new Timeouts(
        settings.get(Bully.HEARTBEAT),
        settings.get(Bully.FAILURE_TIMEOUT),
        answerNanos,
        settings.get(Bully.COORDINATOR_TIMEOUT),
        settings
            .find(Bully.ANNOUNCEMENT_GAP)
            .orElse(voters > Bully.STORM_VOTERS ? answerNanos : 0));
  }

  /** Bully takes silence as proof of death. These are the ways in which it would be wrong. */
  List<String> warnings(long roundTripNanos) {
    String roundTrip = "the longest round trip (" + Time.format(roundTripNanos) + ")";
    List<String> warnings = new ArrayList<>();
    if (failureNanos <= heartbeatNanos) {
      warnings.add(
          "failureTimeout is not above heartbeat, so nodes will suspect a healthy coordinator.");
    }
    if (answerNanos <= roundTripNanos) {
      warnings.add(
          "answerTimeout is not above "
              + roundTrip
              + ", so nodes will win before a higher one's answer arrives.");
    }
    if (coordinatorNanos <= answerNanos + roundTripNanos) {
      warnings.add(
          "coordinatorTimeout is not above answerTimeout plus "
              + roundTrip
              + ", so nodes may start again before the winner's announcement arrives.");
    }
    return warnings;
  }
}

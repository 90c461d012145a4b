package electsim.reports.summary;

import electsim.scenarios.results.Result;
import java.util.List;
import java.util.Optional;

/** Where the mean time goes, in the outages that an election ended. */
record Phases(double detectionMs, double votingMs, double takingOfficeMs) {
  static final List<String> NAMES = List.of("detection", "voting", "taking office");

  /** Empty if no election ended an outage, or if unfinished ones make the means unknowable. */
  static Optional<Phases> of(Result result) {
    Double elected = result.electedMs().mean();
    Double voting = result.electionMs().mean();
    Double takingOffice = result.syncMs().mean();
    if (elected == null || voting == null || takingOffice == null || elected + takingOffice == 0) {
      return Optional.empty();
    }
    return Optional.of(new Phases(Math.max(0, elected - voting), voting, takingOffice));
  }

  /** In the order of {@link #NAMES}. */
  List<Double> partsMs() {
    return List.of(detectionMs, votingMs, takingOfficeMs);
  }

  double totalMs() {
    return detectionMs + votingMs + takingOfficeMs;
  }
}

package electsim.experiments.reproduce;

import electsim.scenarios.results.ProcedureResult;
import electsim.scenarios.results.Result;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The means of a procedure that stops node 2 and then starts it. They count from that start. */
record FollowerRestart(Result result) {
  @Nullable Double knowsLeaderMs() {
    return result.leaderlessMsByNode().get(2);
  }

  @Nullable Double caughtUpMs() {
    List<ProcedureResult.Turn> steps =
        result.procedure() == null ? List.of() : result.procedure().steps();
    if (steps.size() < 2) {
      return null;
    }
    Double beginMs = steps.get(1).beginMs().mean();
    Double endMs = steps.get(1).endMs().mean();
    return beginMs == null || endMs == null ? null : endMs - beginMs;
  }

  Comparison leaderChanges(String setUp, Measurements real) {
    double most = real.sample("leader_changes").max();
    Double simulated = result.leaderChanges().max();
    boolean met = simulated != null && simulated == most;
    return new Comparison(setUp, "most leader changes", most, simulated, null, "equal", met);
  }
}

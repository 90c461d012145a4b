package electsim.scenarios.format;

import electsim.core.model.Workload;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Section;
import java.util.List;

/** The keys of {@code workload}. */
final class WorkloadFormat {
  private static final Key<Double> WRITES_PER_SECOND =
      Key.required("writesPerSecond", Scalars.NUMBER, "How many writes clients send a second.");

  static final Section<Workload> SHAPE =
      new Section<>(List.of(WRITES_PER_SECOND), v -> Workload.writes(WRITES_PER_SECOND.get(v)));

  private WorkloadFormat() {}
}

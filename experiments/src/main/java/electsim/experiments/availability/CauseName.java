package electsim.experiments.availability;

import electsim.scenarios.results.LongRun;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The causes of downtime, as reports name them. */
enum CauseName {
  FAILOVER("failover", LongRun.Causes::failover),
  LOST_QUORUM("lost quorum", LongRun.Causes::lostQuorum),
  NEEDLESS_ELECTIONS("needless elections", LongRun.Causes::needlessElections),
  STALLS("stalls", LongRun.Causes::stalls),
  MAINTENANCE("maintenance", LongRun.Causes::maintenance);

  final String words;

  @SuppressWarnings("ImmutableEnumChecker") // An accessor has no state.
  private final Function<LongRun.Causes, LongRun.@Nullable Part> accessor;

  CauseName(String words, Function<LongRun.Causes, LongRun.@Nullable Part> accessor) {
    this.words = words;
    this.accessor = accessor;
  }

  Optional<LongRun.Part> in(LongRun result) {
    return Optional.ofNullable(accessor.apply(result.causes()));
  }

  /** Of the downtime that was seen. */
  double shareIn(LongRun result) {
    return in(result).map(LongRun.Part::share).orElse(0.0);
  }
}

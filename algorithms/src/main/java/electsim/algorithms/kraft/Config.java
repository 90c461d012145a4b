package electsim.algorithms.kraft;

import static electsim.core.model.InvalidSetting.require;

import electsim.core.api.Settings;
import electsim.core.model.Distribution;
import electsim.core.model.Rng;
import electsim.core.model.Time;
import java.util.List;
import java.util.Optional;

/** One node's settings. */
record Config(
    Features features,
    long fetchTimeoutNanos,
    long electionTimeoutNanos,
    long electionBackoffMaxNanos,
    long requestTimeoutNanos,
    long retryBackoffNanos,
    long lingerNanos,
    long noOpIntervalNanos,
    long connectionSetupNanos,
    long fetchMaxBytes,
    boolean autoJoin,
    Distribution timerJitter,
    Distribution electionStep,
    Distribution shutdownStart) {

  /** For how long a leader holds a fetch that it has nothing for. */
  static final long FETCH_MAX_WAIT_NANOS = Time.millis(500);

  /** The size at which a batch is written without lingering. */
  static final long MAX_BATCH_BYTES = 8 << 20;

  static Config of(Settings settings) {
    Features features = new Features(settings.release(KRaft.VERSION));
    boolean autoJoin = settings.get(KRaft.AUTO_JOIN);
    require(
        !autoJoin || features.hasAutoJoin(), KRaft.AUTO_JOIN.name(), "needs version 4.2 or later");
    Optional<Long> fetchMaxBytes = settings.find(KRaft.FETCH_MAX_BYTES);
    require(
        fetchMaxBytes.isEmpty() || features.hasFetchMaxBytes(),
        KRaft.FETCH_MAX_BYTES.name(),
        "needs version 4.3 or later");
    return new Config(
        features,
        settings.get(KRaft.FETCH_TIMEOUT),
        settings.get(KRaft.ELECTION_TIMEOUT),
        settings.get(KRaft.ELECTION_BACKOFF_MAX),
        settings.get(KRaft.REQUEST_TIMEOUT),
        settings.get(KRaft.RETRY_BACKOFF),
        settings.get(KRaft.APPEND_LINGER),
        settings.get(KRaft.MAX_IDLE_INTERVAL),
        settings.get(KRaft.CONNECTION_SETUP_TIMEOUT),
        fetchMaxBytes.orElse(features.hasFetchMaxBytes() ? 1 << 20 : MAX_BATCH_BYTES),
        autoJoin,
        settings.get(KRaft.TIMER_JITTER),
        settings.get(KRaft.ELECTION_STEP),
        settings.get(KRaft.SHUTDOWN_START));
  }

  /** From once to just under twice the election timeout, in whole milliseconds. */
  long drawElectionTimeoutNanos(Rng random) {
    return electionTimeoutNanos
        + random.below(electionTimeoutNanos / Time.MILLISECOND) * Time.MILLISECOND;
  }

  /** A failed candidate's pause, which grows with the number of its candidacies in a row. */
  long drawBackoffNanos(int candidacies, Rng random) {
    if (!features.hasPreVote()) {
      long steps = random.below(1L << Math.min(21, candidacies));
      return Math.min(electionBackoffMaxNanos, steps * Time.millis(100));
    }
    long steps = random.between(1, 1L << Math.min(11, candidacies));
    return Math.min(
        electionBackoffMaxNanos + random.below(50) * Time.MILLISECOND, steps * Time.millis(50));
  }

  /** How long a voter waits to stand after a resignation. Each place waits twice the last. */
  long successorDelayNanos(List<Integer> successors, int id) {
    int place = successors.indexOf(id);
    if (place == 0 || successors.isEmpty()) {
      return 0;
    }
    if (place < 0) {
      return electionBackoffMaxNanos;
    }
    long maxMillis = electionBackoffMaxNanos / Time.MILLISECOND;
    return (maxMillis >> Math.min(63, successors.size() - 1) << (place - 1)) * Time.MILLISECOND;
  }

  /** The longest that an idle leader leaves a fetch unanswered. */
  long heartbeatNanos() {
    return noOpIntervalNanos == 0
        ? FETCH_MAX_WAIT_NANOS
        : Math.min(noOpIntervalNanos, FETCH_MAX_WAIT_NANOS);
  }
}

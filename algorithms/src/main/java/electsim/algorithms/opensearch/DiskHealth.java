package electsim.algorithms.opensearch;

import electsim.core.api.Context;
import electsim.core.api.Timer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * OpenSearch's watch on its own disk, which syncs a small file now and then. A node whose sync
 * takes too long fails every check, and neither votes nor stands.
 */
final class DiskHealth {
  private final Context context;
  private final Store store;
  private final Config.@Nullable Health settings;
  private final Timer nextTest;
  private final Timer threshold;
  private boolean healthy = true;

  /** Makes one that tests nothing, if there are no settings. */
  DiskHealth(Context context, Store store, Config.@Nullable Health settings) {
    this.context = context;
    this.store = store;
    this.settings = settings;
    this.nextTest = context.timer("monitor.fs.health.refresh_interval", this::test);
    this.threshold = context.timer("monitor.fs.health.healthy_timeout_threshold", this::fail);
  }

  /** Schedules the first test after this share of an interval. */
  void start(double share) {
    if (settings != null) {
      nextTest.start((long) (share * settings.intervalNanos()));
    }
  }

  boolean isHealthy() {
    return healthy;
  }

  private void test() {
    threshold.start(Objects.requireNonNull(settings).thresholdNanos());
    store.touch(
        () -> {
          healthy = threshold.isRunning();
          threshold.cancel();
          start(1);
        });
  }

  private void fail() {
    healthy = false;
    context.note("finds its disk unhealthy");
  }
}

package electsim.cli;

import java.time.Duration;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, for a terminal only, and only once the work proves slow. */
final class Progress implements LongConsumer, AutoCloseable {
  private static final long QUIET_NANOS = 500_000_000;
  private static final int WIDTH = 78;

  /** Java 17 cannot tell whether standard error is a terminal, so the launcher says. */
  private static final boolean TERMINAL = Boolean.getBoolean("electsim.terminal");

  private final String task;
  private final long total;
  private final long began = System.nanoTime();
  private long done;
  private @Nullable ProgressBar bar;

  Progress(String task, long total) {
    this.task = task;
    this.total = total;
  }

  /** Notes that some more of the work is done. */
  @Override
  public synchronized void accept(long more) {
    done += more;
    if (bar != null) {
      bar.stepTo(done);
    } else if (TERMINAL && System.nanoTime() - began > QUIET_NANOS) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(total)
              .startsFrom(done, Duration.ofNanos(System.nanoTime() - began))
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
              .clearDisplayOnFinish()
              .build();
    }
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
    }
  }
}

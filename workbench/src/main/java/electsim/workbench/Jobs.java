package electsim.workbench;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.net.httpserver.HttpExchange;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Time;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import electsim.scenarios.run.TrialCrash;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/**
 * Does each request's work on a thread of its own, and sends its answers as lines of JSON. The work
 * is stopped when a newer request comes in its lane, when its reader leaves, and at the time limit.
 */
final class Jobs {
  /** Only a write finds out that the reader has left, so an empty line goes this often. */
  private static final long PULSE_MILLIS = 200;

  private static final Object END = new Object();

  private final Executor pool;
  private final Duration timeLimit;
  private final Consumer<Throwable> faults;
  private final Map<String, Future<?>> lanes = new HashMap<>();

  Jobs(Executor pool, Duration timeLimit, Consumer<Throwable> faults) {
    this.pool = pool;
    this.timeLimit = timeLimit;
    this.faults = faults;
  }

  void run(String lane, Consumer<Consumer<Object>> work, HttpExchange exchange) throws IOException {
    BlockingQueue<Object> answers = new LinkedBlockingQueue<>();
    FutureTask<Object> job =
        new FutureTask<>(() -> attempt(work, answers::add), END) {
          @Override
          protected void done() {
            answers.add(END);
          }
        };
    enter(lane, job);
    try {
      pool.execute(job);
      exchange.getResponseHeaders().set("Content-Type", "application/x-ndjson; charset=utf-8");
      exchange.sendResponseHeaders(HTTP_OK, 0);
      relay(answers, exchange.getResponseBody());
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    } finally {
      leave(lane, job);
    }
  }

  private synchronized void enter(String lane, Future<?> job) {
    Future<?> older = lanes.get(lane);
    if (older != null) {
      older.cancel(true);
    } else if (lanes.size() >= Limits.JOBS) {
      throw new Refusal(HTTP_UNAVAILABLE, Limits.TOO_BUSY);
    }
    lanes.put(lane, job);
  }

  private synchronized void leave(String lane, Future<?> job) {
    job.cancel(true);
    lanes.remove(lane, job);
  }

  private void relay(BlockingQueue<Object> answers, OutputStream out)
      throws IOException, InterruptedException {
    long endNanos = System.nanoTime() + timeLimit.toNanos();
    while (System.nanoTime() - endNanos < 0) {
      Object answer = answers.poll(PULSE_MILLIS, MILLISECONDS);
      if (END.equals(answer)) {
        return;
      }
      if (answer != null) {
        out.write(Json.MAPPER.writeValueAsBytes(answer));
      }
      out.write('\n');
      out.flush();
    }
    String limit = Time.format(timeLimit.toNanos());
    out.write(Json.MAPPER.writeValueAsBytes(failure(new Problem(Limits.tooSlow(limit)))));
    out.write('\n');
  }

  private void attempt(Consumer<Consumer<Object>> work, Consumer<Object> reply) {
    try {
      work.accept(reply);
    } catch (CancellationException unwanted) {
      // Nobody is left to tell.
    } catch (BadInput bad) {
      reply.accept(failure(Problem.of(bad)));
    } catch (RuntimeException | Error fault) {
      reply.accept(failure(explain(fault)));
    }
  }

  private Problem explain(Throwable fault) {
    // Some bad settings show only once a cluster runs.
    if (fault instanceof TrialCrash && fault.getCause() instanceof InvalidSetting invalid) {
      return new Problem(String.valueOf(invalid.getMessage()));
    }
    faults.accept(fault);
    return new Problem("a fault in electsim or in a plugin; the terminal has more. " + fault);
  }

  private static Object failure(Problem problem) {
    return Map.of("failure", problem);
  }
}

package electsim.scenarios.run;

import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.results.Summary;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Runs scenarios. The results do not depend on the number of threads.
 *
 * @param progress hears, on the calling thread, of each range of trials done, by its size
 */
public record Runner(int threads, LongConsumer progress) {
  public static final int MAX_THREADS = 1024;

  public Runner {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new BadInput("--threads must be from 1 to " + MAX_THREADS + ", not " + threads);
    }
  }

  public Runner(int threads) {
    this(threads, done -> {});
  }

  /** Uses every core. */
  public Runner() {
    this(Runtime.getRuntime().availableProcessors());
  }

  /** Runs every case, and writes nothing. */
  public Summary run(Scenario scenario) {
    scenario.requireRunnable();
    return Summary.of(scenario.json(), run(scenario.cases()));
  }

  /** Runs cases, which may come from several scenarios, and gives their results in order. */
  public List<Result> run(List<Case> cases) {
    return new ParallelRun(cases, threads, null)
        .run(finished -> progress.accept(finished.trials()));
  }

  /** Runs every case, and stages the summary and both CSV files. The caller commits them. */
  public Summary run(Scenario scenario, ResultFolder folder) {
    scenario.requireRunnable();
    List<Case> cases = scenario.cases();
    CsvLayout layout = new CsvLayout(cases.get(0).point().keySet());
    try (OutputStream trials = open(folder.stage(ResultFolder.TRIALS));
        OutputStream outages = open(folder.stage(ResultFolder.OUTAGES))) {
      trials.write(layout.trialsHeader());
      outages.write(layout.outagesHeader());
      List<Result> results =
          new ParallelRun(cases, threads, layout)
              .run(
                  finished -> {
                    finished.writeTo(trials, outages);
                    progress.accept(finished.trials());
                  });
      Summary summary = Summary.of(scenario.json(), results);
      summary.stage(folder);
      return summary;
    } catch (IOException e) {
      throw BadInput.of(folder.path(), e);
    }
  }

  private static OutputStream open(Path file) throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(file));
  }
}

package electsim.scenarios.run;

import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.results.Summary;
import electsim.scenarios.stats.Tally;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs scenarios. The results do not depend on the workers, or on how many they are.
 *
 * @param progress hears, on the calling thread, of each range of trials done, by its size
 */
public record Runner(Workers workers, LongConsumer progress) {
  /** Finds a case by its place in a list, on whichever machine runs it. */
  private interface Cases extends Serializable {
    Case get(int index);
  }

  public Runner(int threads, LongConsumer progress) {
    this(new Threads(threads), progress);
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
    return run(scenario, null, range -> {});
  }

  /**
   * Runs cases, which may come from several scenarios, and gives their results in order. Cases
   * alone cannot travel, so this is for the threads of one machine.
   */
  public List<Result> run(List<Case> cases) {
    return run(cases.size(), cases::get, null, range -> {});
  }

  /** Runs every case, and stages the summary and both CSV files. The caller commits them. */
  public Summary run(Scenario scenario, ResultFolder folder) {
    scenario.requireRunnable();
    CsvLayout layout = new CsvLayout(scenario.cases().get(0).point().keySet());
    try (OutputStream trials = open(folder.stage(ResultFolder.TRIALS));
        OutputStream outages = open(folder.stage(ResultFolder.OUTAGES))) {
      trials.write(layout.trialsHeader());
      outages.write(layout.outagesHeader());
      Summary summary = run(scenario, layout, range -> range.writeTo(trials, outages));
      summary.stage(folder);
      return summary;
    } catch (IOException e) {
      throw BadInput.of(folder.path(), e);
    } catch (UncheckedIOException e) {
      throw BadInput.of(folder.path(), Objects.requireNonNull(e.getCause()));
    }
  }

  private Summary run(Scenario scenario, @Nullable CsvLayout layout, Consumer<FinishedRange> rows) {
    Cases cases = new PortableScenario(scenario)::subject;
    return Summary.of(scenario.json(), run(scenario.cases().size(), cases, layout, rows));
  }

  private List<Result> run(
      int count, Cases cases, @Nullable CsvLayout layout, Consumer<FinishedRange> rows) {
    List<Result> results = new ArrayList<>();
    // A case's tally gives way to its far smaller result as soon as it is whole.
    Map<Integer, Tally> unfinished = new HashMap<>();
    workers.run(
        IntStream.range(0, count).mapToObj(index -> job(cases, index, layout)).toList(),
        (index, range) -> {
          rows.accept(range);
          progress.accept(range.tally().trials());
          Tally tally = unfinished.merge(index, range.tally(), Runner::merge);
          if (tally.trials() == cases.get(index).trials()) {
            results.add(tally.result(cases.get(index)));
            unfinished.remove(index);
          }
          return true;
        });
    return results;
  }

  private static Job<FinishedRange> job(Cases cases, int index, @Nullable CsvLayout layout) {
    String prefix = layout == null ? null : layout.prefix(cases.get(index));
    return new Job<>(
        1,
        cases.get(index).trials(),
        prefix == null,
        numbers -> FinishedRange.run(cases.get(index), numbers, prefix));
  }

  private static Tally merge(Tally into, Tally more) {
    into.merge(more);
    return into;
  }

  private static OutputStream open(Path file) throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(file));
  }
}

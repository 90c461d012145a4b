package electsim.workbench;

import electsim.core.model.Time;
import electsim.reports.html.Report;
import electsim.reports.summary.RunReport;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.Shipped;
import electsim.scenarios.results.Summary;
import electsim.scenarios.run.Job;
import electsim.scenarios.run.Runner;
import electsim.scenarios.run.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs scenarios for the page. A long run is preceded by shorter ones, each of the first eighth of
 * the next one's trials, so there is soon something to show, for a seventh more work.
 */
final class Comparer {
  private static final int GROWTH = 8;

  /** A rough result is worth its drawing if the next would take this long. */
  private static final long PATIENCE_NANOS = 400 * Time.MILLISECOND;

  private static final int REMEMBERED = 8;
  private static final String BEFORE = "before";
  private static final String AFTER = "after";

  /** A result, as the report tells it. {@code rough} ones are of the first trials only. */
  private record Shown(String facts, String html, boolean rough) {}

  private final Workers workers;

  /** By the scenario with every default, the least recently used first. */
  private final Map<String, Summary> finished =
      Collections.synchronizedMap(
          new LinkedHashMap<>(REMEMBERED, 1, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, Summary> eldest) {
              return size() > REMEMBERED;
            }
          });

  Comparer(Workers workers) {
    this.workers = workers;
  }

  /** Loads the fonts, the charts and the engine on another thread, while a browser opens. */
  static void warmUp() {
    Runnable sample =
        () -> {
          Scenario scenario =
              Shipped.scenario("examples/leader-crash.json").with("trials", GROWTH * GROWTH);
          show(null, new Runner(1).run(scenario), Map.of(), true);
        };
    Thread thread = new Thread(sample, "warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  /** Replies with progress, with rough results if the run is long, and last with the full one. */
  void compare(Scenario scenario, @Nullable Scenario pinned, Consumer<Object> reply) {
    Summary before = pinned == null ? null : inFull(pinned, reply);
    Summary after = finished.get(key(scenario));
    if (after == null) {
      List<List<Case>> rehearsals = rehearsals(scenario);
      long rehearsed = rehearsals.stream().flatMap(List::stream).mapToLong(Case::trials).sum();
      Runner runner = new Runner(workers, new Progress(rehearsed + scenario.totalTrials(), reply));
      for (List<Case> cases : rehearsals) {
        long beganNanos = System.nanoTime();
        Summary rough = Summary.of(scenario.json(), runner.run(cases));
        if (GROWTH * (System.nanoTime() - beganNanos) > PATIENCE_NANOS) {
          // Expectations are of all the trials, so none is judged yet.
          reply.accept(show(before, rough, Map.of(), true));
        }
      }
      after = remember(scenario, runner.run(scenario));
    }
    reply.accept(
        show(
            before,
            after,
            pinned == null ? Map.of(AFTER, scenario) : pair(pinned, scenario),
            false));
  }

  /** Replies with progress, and last with the page that {@code run} or {@code report} writes. */
  void report(Scenario scenario, @Nullable Scenario pinned, Consumer<Object> reply) {
    Summary summary = inFull(scenario, reply);
    Report report =
        pinned == null
            ? RunReport.of(summary, scenario, "electsim run " + Operations.SOURCE)
            : RunReport.comparing(pair(inFull(pinned, reply), summary), pair(pinned, scenario));
    reply.accept(Map.of("page", report.page()));
  }

  private static Shown show(
      @Nullable Summary before, Summary after, Map<String, Scenario> judged, boolean rough) {
    Job.checkpoint();
    Report report =
        before == null
            ? RunReport.answer(after, judged.get(AFTER))
            : RunReport.answer(pair(before, after), judged);
    return new Shown(report.subtitle(), report.fragment(), rough);
  }

  private Summary inFull(Scenario scenario, Consumer<Object> reply) {
    Summary known = finished.get(key(scenario));
    Progress progress = new Progress(scenario.totalTrials(), reply);
    return known != null ? known : remember(scenario, new Runner(workers, progress).run(scenario));
  }

  private Summary remember(Scenario scenario, Summary summary) {
    finished.put(key(scenario), summary);
    return summary;
  }

  private static String key(Scenario scenario) {
    return scenario.json().toString();
  }

  /** The shortest first. */
  private static List<List<Case>> rehearsals(Scenario scenario) {
    List<List<Case>> rehearsals = new ArrayList<>();
    List<Case> cases = scenario.cases();
    while (cases.stream().anyMatch(each -> each.trials() > 1)) {
      cases =
          cases.stream().map(each -> each.withTrials(Math.max(1, each.trials() / GROWTH))).toList();
      rehearsals.add(0, cases);
    }
    return rehearsals;
  }

  private static <T> Map<String, T> pair(T before, T after) {
    Map<String, T> pair = new LinkedHashMap<>();
    pair.put(BEFORE, before);
    pair.put(AFTER, after);
    return pair;
  }

  /** Tells of each further hundredth of the trials. */
  private static final class Progress implements LongConsumer {
    private final long total;
    private final Consumer<Object> reply;
    private long done;

    Progress(long total, Consumer<Object> reply) {
      this.total = total;
      this.reply = reply;
    }

    @Override
    public void accept(long more) {
      long percent = 100 * done / total;
      done += more;
      if (100 * done / total > percent) {
        reply.accept(Map.of("percent", 100 * done / total));
      }
    }
  }
}

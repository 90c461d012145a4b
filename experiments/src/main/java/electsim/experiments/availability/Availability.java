package electsim.experiments.availability;

import electsim.core.model.Time;
import electsim.experiments.availability.Study.Order;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.results.Version;
import electsim.scenarios.run.Job;
import electsim.scenarios.run.PortableScenario;
import electsim.scenarios.run.Runner;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Estimates each case's long run, in rounds of trials that all cases share. A round is planned from
 * the results of those before it, so only the time limit can make two runs differ.
 */
public final class Availability {
  private static final int MAX_CASES = 500;

  /** A case's rates, on whichever machine its trials run. */
  private static final class PortableRates implements Serializable {
    private static final long serialVersionUID = 1;

    private final PortableScenario scenario;
    private final int index;
    private transient @Nullable Rates rates;

    PortableRates(PortableScenario scenario, int index) {
      this.scenario = scenario;
      this.index = index;
    }

    synchronized Rates get() {
      if (rates == null) {
        rates = new Rates(scenario.subject(index));
      }
      return rates;
    }
  }

  private final long beganNanos = System.nanoTime();
  private final long timeLimitNanos;
  private final Runner runner;
  private final Map<Study, PortableRates> studies = new LinkedHashMap<>();
  private long secondsTold;

  private Availability(long timeLimitNanos, Runner runner) {
    this.timeLimitNanos = timeLimitNanos;
    this.runner = runner;
  }

  /** Runs on the runner's workers. Its progress hears of the seconds that pass. */
  public static AvailabilityReport estimate(Scenario scenario, Aim aim, Runner runner) {
    requireSuitable(scenario);
    Availability availability = new Availability(aim.timeLimitNanos(), runner);
    PortableScenario portable = new PortableScenario(scenario);
    for (int index = 0; index < scenario.cases().size(); index++) {
      PortableRates rates = new PortableRates(portable, index);
      availability.studies.put(new Study(rates.get()), rates);
    }
    availability.run();
    return new AvailabilityReport(
        Version.FORMAT,
        Version.get(),
        scenario.json(),
        availability.studies.keySet().stream()
            .map(study -> new Conclusion(study, aim).result())
            .toList());
  }

  /** Refuses a scenario that has no long run. */
  public static void requireSuitable(Scenario scenario) {
    if (scenario.cases().size() > MAX_CASES) {
      throw BadInput.at(
          scenario.source(),
          0,
          "availability takes at most " + MAX_CASES + " cases; pin a swept value with --set");
    }
    scenario.cases().forEach(subject -> Suitability.require(scenario.source(), subject));
  }

  private void run() {
    runRound(plan(), true);
    for (List<Order> orders = plan(); !orders.isEmpty() && hasTime(); orders = plan()) {
      runRound(orders, false);
    }
  }

  private List<Order> plan() {
    return studies.keySet().stream().flatMap(study -> study.plan().stream()).toList();
  }

  private void runRound(List<Order> orders, boolean whateverTheTime) {
    runner
        .workers()
        .run(
            orders.stream().map(this::job).toList(),
            (job, samples) -> {
              Order order = orders.get(job);
              samples.forEach(sample -> order.study().add(order.stratum(), sample));
              return hasTime() || whateverTheTime;
            });
  }

  private Job<List<Sample>> job(Order order) {
    PortableRates rates = Objects.requireNonNull(studies.get(order.study()));
    Coincidence kind = order.stratum().kind;
    return new Job<>(
        order.stratum().trials() + 1,
        order.count(),
        numbers -> numbers.mapToObj(number -> Sample.take(rates.get(), kind, number)).toList());
  }

  private boolean hasTime() {
    long elapsedNanos = System.nanoTime() - beganNanos;
    long seconds = elapsedNanos / Time.SECOND;
    runner.progress().accept(seconds - secondsTold);
    secondsTold = seconds;
    return elapsedNanos < timeLimitNanos;
  }
}

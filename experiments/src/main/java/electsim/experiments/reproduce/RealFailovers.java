package electsim.experiments.reproduce;

import electsim.core.result.Outage;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Figure;
import electsim.reports.html.Block.Gallery;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.List;

/** An experiment that sets a system's scenarios beside failovers measured on real clusters. */
abstract class RealFailovers implements Experiment {
  /**
   * A set-up that was both measured and written as a scenario.
   *
   * @param scenarioName that of a file in {@code scenarios/validation}
   * @param dataName that of a table in {@code scenarios/data}
   */
  record RealCluster(String setUp, String scenarioName, String dataName) {
    String scenario() {
      return "validation/" + scenarioName + ".json";
    }
  }

  /** How one set-up compares. */
  record Match(List<Comparison> comparisons, List<Figure> figures) {}

  /**
   * How far the times of election may be off: the mean and median as shares, and the KS distance.
   */
  record Tolerances(double mean, double median, double distance) {}

  private final String name;
  private final String title;
  private final List<RealCluster> clusters;

  RealFailovers(String name, String title, RealCluster... clusters) {
    this.name = name;
    this.title = title;
    this.clusters = List.of(clusters);
  }

  abstract Match compare(String setUp, Measurements real, Run run);

  /** Adds what was calibrated, and what a reader should know of the measurements. */
  abstract Reproduction conclude(List<Comparison> comparisons, Block charts);

  /** Compares the times until a member leads. */
  final Match elections(String system, String setUp, Measurements real, Run run, Tolerances most) {
    Statistic simulated = run.result().electedMs();
    Sample measured = real.sample("leader_elected_ms");
    return new Match(
        List.of(
            Comparison.within(
                setUp, "mean electedMs", measured.mean(), simulated.mean(), most.mean),
            Comparison.within(
                setUp, "median electedMs", measured.percentile(50), simulated.p50(), most.median),
            Comparison.distance(
                setUp, measured, run.sample(run.result(), Outage::electedNanos), most.distance)),
        List.of(
            Overlay.of(
                name, system + ", " + setUp, "Time until a member leads", measured, simulated)));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String title() {
    return title;
  }

  @Override
  public List<String> scenarios() {
    return clusters.stream().map(RealCluster::scenario).toList();
  }

  @Override
  public Reproduction run(Lab lab) {
    List<Comparison> comparisons = new ArrayList<>();
    List<Figure> figures = new ArrayList<>();
    for (RealCluster cluster : clusters) {
      Measurements real = Measurements.read(cluster.dataName() + ".csv");
      Match match = compare(cluster.setUp(), real, lab.run(cluster.scenario()));
      comparisons.addAll(match.comparisons());
      figures.addAll(match.figures());
    }
    return conclude(comparisons, new Gallery(figures));
  }
}

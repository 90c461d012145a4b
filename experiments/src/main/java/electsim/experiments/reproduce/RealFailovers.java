package electsim.experiments.reproduce;

import electsim.reports.html.Block;
import electsim.reports.html.Block.Figure;
import electsim.reports.html.Block.Gallery;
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

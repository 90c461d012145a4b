package electsim.experiments.availability;

import electsim.core.model.Rng;
import electsim.core.model.Time;
import electsim.experiments.availability.Rates.Group;
import electsim.experiments.availability.Source.Occurrence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * A piece of the long run, drawn for one trial. Times are nanoseconds from a random moment.
 *
 * @param occurrences of all sources, each in order, from before the piece until after it
 * @param counted the stretches whose downtime counts
 * @param timesPerYear how many times in a year the piece stands for
 */
record Excerpt(
    List<List<Occurrence>> occurrences,
    double from,
    double to,
    List<Stretch> counted,
    double timesPerYear) {

  /**
   * A time in which no span of the groups begins or ends.
   *
   * @param inForce the groups' spans that cover it
   */
  record Stretch(double from, double to, List<Occurrence> inForce) {}

  /** Faults as they come. Only the time of common coincidences counts. */
  static Excerpt ordinary(Rates rates, Rng rng) {
    double to = rates.ordinaryWindow();
    List<List<Occurrence>> paths = draw(rates.groups, 0, to, rng);
    List<Occurrence> spans =
        paths.stream().flatMap(List::stream).filter(o -> o.end() > 0 && o.begin() < to).toList();
    double[] edges =
        DoubleStream.concat(edges(spans), DoubleStream.of(0, to))
            .filter(edge -> edge >= 0 && edge <= to)
            .sorted()
            .toArray();
    List<Stretch> counted = new ArrayList<>();
    for (int i = 1; i < edges.length; i++) {
      List<Occurrence> inForce = covering(spans, edges[i - 1]);
      if (rates.isCommon(coincidence(rates.groups, inForce))) {
        counted.add(new Stretch(edges[i - 1], edges[i], inForce));
      }
    }
    paths.addAll(draw(rates.background, 0, to, rng));
    return new Excerpt(paths, 0, to, counted, Time.LIMIT / to);
  }

  /**
   * The stretch around a moment of one kind, which stands for all such moments. It is empty, and
   * counts as nothing, if the sources that were left to chance have made the moment another kind.
   */
  static Optional<Excerpt> around(Coincidence kind, Rates rates, Rng rng) {
    double share = kind.bound(rates.groups);
    List<List<Occurrence>> paths = new ArrayList<>();
    for (int group = 0; group < rates.groups.size(); group++) {
      List<Source> sources = new ArrayList<>(rates.groups.get(group).sources());
      rng.shuffle(sources);
      for (int place = 0; place < sources.size(); place++) {
        boolean isChosen = place < kind.counts().get(group);
        Source source = sources.get(place);
        List<Occurrence> path = isChosen ? source.drawInForce(0, 0, rng) : source.draw(0, 0, rng);
        int stacked = covering(path, 0).size();
        if (!isChosen && stacked > 0) {
          return Optional.empty();
        }
        share /= Math.max(1, stacked); // Each of a source's spans could have been the one drawn.
        paths.add(path);
      }
    }
    List<Occurrence> spans = paths.stream().flatMap(List::stream).toList();
    double opening = -rng.nextDouble() * rates.rareWindow();
    double from = edges(spans).filter(edge -> edge <= 0).reduce(opening, Math::max);
    double to =
        edges(spans).filter(edge -> edge > 0).reduce(opening + rates.rareWindow(), Math::min);
    paths.addAll(draw(rates.background, from, to, rng));
    List<Stretch> counted = List.of(new Stretch(from, to, covering(spans, 0)));
    return Optional.of(new Excerpt(paths, from, to, counted, share * Time.LIMIT / (to - from)));
  }

  private static List<List<Occurrence>> draw(List<Group> groups, double from, double to, Rng rng) {
    List<List<Occurrence>> paths = new ArrayList<>();
    groups.forEach(group -> group.sources().forEach(each -> paths.add(each.draw(from, to, rng))));
    return paths;
  }

  private static DoubleStream edges(List<Occurrence> spans) {
    return spans.stream().flatMapToDouble(span -> DoubleStream.of(span.begin(), span.end()));
  }

  private static List<Occurrence> covering(List<Occurrence> spans, double moment) {
    return spans.stream().filter(span -> span.covers(moment)).toList();
  }

  private static Coincidence coincidence(List<Group> groups, List<Occurrence> inForce) {
    List<Source> sources = inForce.stream().map(Occurrence::source).toList();
    return new Coincidence(
        groups.stream()
            .map(group -> (int) group.sources().stream().filter(sources::contains).count())
            .toList());
  }
}

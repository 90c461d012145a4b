package electsim.algorithms.opensearch;

import static electsim.algorithms.Fixtures.events;
import static electsim.algorithms.elastic.Clusters.states;
import static electsim.core.model.Distribution.zero;

import electsim.algorithms.Trials;
import electsim.core.model.Setup;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Sent;
import java.util.List;

/** Runs the products with no overheads, so that every time follows from the rules. */
final class Products {
  private Products() {}

  static Trials instant(Product product, Setup.Builder setup) {
    Trials trials =
        product == Product.OPENSEARCH
            ? Trials.of(new OpenSearch(), setup)
            : Trials.of(new Elasticsearch(), setup)
                .with("version", product == Product.ELASTICSEARCH_7 ? "7.17" : "8");
    Overheads.SETTINGS.forEach(overhead -> trials.with(overhead.name(), zero()));
    return trials;
  }

  static Trials openSearch(Setup.Builder setup) {
    return instant(Product.OPENSEARCH, setup);
  }

  static String lastState(List<TraceEvent> trace, int node) {
    return states(trace, node).reduce((first, second) -> second).orElseThrow().state();
  }

  /** The messages of a type that a node sent. */
  static <T> List<T> messages(List<TraceEvent> trace, int node, Class<T> type) {
    return events(trace, Sent.class).stream()
        .filter(event -> event.from() == node && type.isInstance(event.message()))
        .map(event -> type.cast(event.message()))
        .toList();
  }
}

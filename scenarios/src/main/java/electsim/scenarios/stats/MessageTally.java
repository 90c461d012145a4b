package electsim.scenarios.stats;

import electsim.core.result.Traffic;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Messages by type. It sums by one simulator's numbers for the types, and merges by name. */
final class MessageTally implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<String> types = new ArrayList<>();
  private long[] sent = new long[0];
  private long[] received = new long[0];

  void add(Traffic traffic) {
    int known = traffic.types().size();
    while (types.size() < known) {
      append(traffic.types().get(types.size()));
    }
    for (int type = 0; type < known; type++) {
      sent[type] += traffic.sent(type);
      received[type] += traffic.received(type);
    }
  }

  void merge(MessageTally other) {
    for (int theirs = 0; theirs < other.types.size(); theirs++) {
      String name = other.types.get(theirs);
      if (!types.contains(name)) {
        append(name);
      }
      sent[types.indexOf(name)] += other.sent[theirs];
      received[types.indexOf(name)] += other.received[theirs];
    }
  }

  private void append(String type) {
    types.add(type);
    sent = Arrays.copyOf(sent, types.size());
    received = Arrays.copyOf(received, types.size());
  }

  Map<String, Double> meanSent(long trials) {
    return means(sent, trials);
  }

  Map<String, Double> meanReceived(long trials) {
    return means(received, trials);
  }

  private Map<String, Double> means(long[] totals, long trials) {
    Map<String, Double> means = new TreeMap<>();
    for (int type = 0; type < totals.length; type++) {
      if (totals[type] > 0) {
        means.merge(types.get(type), (double) totals[type], Double::sum);
      }
    }
    means.replaceAll((type, total) -> total / trials);
    return means;
  }
}

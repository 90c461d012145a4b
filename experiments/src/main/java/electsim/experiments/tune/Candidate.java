package electsim.experiments.tune;

import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Settings;
import electsim.core.model.Setup;
import electsim.scenarios.Case;
import java.util.Map;
import java.util.TreeMap;

/**
 * Settings to try.
 *
 * @param changes by name; none for the settings as they are
 */
record Candidate(long timeoutNanos, Map<String, Object> changes) {
  boolean isPresent() {
    return changes.isEmpty();
  }

  Settings settings(Case subject) {
    return subject.settings().with(changes);
  }

  /** The changes apply to every node, even to one that had a value of its own. */
  Protocol protocol(Case subject, Setup setup) {
    Map<Integer, Settings> own = new TreeMap<>();
    for (int id : subject.cluster().ids()) {
      if (!subject.cluster().settings(id).equals(subject.settings())) {
        own.put(id, subject.cluster().settings(id).with(changes));
      }
    }
    return subject.algorithm().configure(new Cluster(setup, settings(subject), own));
  }
}

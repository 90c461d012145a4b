package electsim.importer.cluster;

import electsim.core.api.Release;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.Warnings;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * All that was given about one cluster.
 *
 * @param configs empty if there is only a list of members
 * @param stated the voters of {@code --members}; empty without it
 * @param listed the members that a running cluster listed; empty without such a list
 * @param release that of {@code --release}
 * @param system the name given by {@code --system}, in lower case; empty without it
 */
public record Evidence(
    Signs signs,
    List<Config> configs,
    List<Server> stated,
    List<Server> listed,
    Optional<Release> release,
    String system,
    Warnings warnings) {

  /** The members as the user or the cluster gave them, or else as they are worked out. */
  public List<Server> members(Supplier<List<Server>> fromConfigs) {
    if (!stated.isEmpty()) {
      return stated;
    }
    return listed.isEmpty() ? fromConfigs.get() : listed;
  }

  /** How to settle who the members are. */
  public String howToListMembers() {
    return "give " + signs.wayOn() + ", or name the voters with --members HOST,HOST,...";
  }

  public Evidence with(List<Config> others) {
    return new Evidence(signs, others, stated, listed, release, system, warnings);
  }
}

package electsim.importer.cluster;

import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Launch;
import java.util.List;
import java.util.Optional;

/** Says what one system's keys, variables and flags mean. Found through {@code ServiceLoader}. */
public interface SystemReader {
  Signs signs();

  /** Whether these settings, of a file or of a process, are this system's. */
  boolean recognises(Config config);

  /** Whether a file that no system recognises may be one of several that a server adds up. */
  default boolean takesFragment(Config config) {
    return false;
  }

  /** The files and folders of settings that a process is told to read. */
  default List<String> namedPaths(Launch launch) {
    return List.of();
  }

  /** Those that its images read if they are there. */
  List<String> usualPaths();

  /** Adds a process's variables and flags to the settings of its files, under the same keys. */
  void addProcess(Launch launch, Config config);

  /** Why a server with these settings takes no part in an election, if it does not. */
  default Optional<String> whyNotAMember(Config config) {
    return Optional.empty();
  }

  /** The members, if the file is the output of the system's command that lists them. */
  default Optional<List<Server>> members(GivenFile output) {
    return Optional.empty();
  }

  RealCluster read(Evidence evidence);
}

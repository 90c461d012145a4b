package electsim.importer.cluster;

import java.util.List;

/**
 * What a system's files say about its cluster.
 *
 * @param system the system's name for people, with its version if that is known
 * @param type its algorithm's {@code type} in a scenario
 */
public record RealCluster(String system, String type, List<Server> servers, List<Piece> settings) {
  public long voters() {
    return Server.voters(servers);
  }
}

package electsim.importer;

import java.util.List;

/**
 * What a system's files say about its cluster.
 *
 * @param system the system's name for people
 * @param type its algorithm's {@code type} in a scenario
 */
record RealCluster(String system, String type, List<Server> servers, List<Piece> settings) {
  long voters() {
    return servers.stream().filter(Server::voter).count();
  }
}

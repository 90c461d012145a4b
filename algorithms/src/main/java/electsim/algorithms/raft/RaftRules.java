package electsim.algorithms.raft;

import electsim.algorithms.raft.election.ElectionRules;

/**
 * The policies that tell one Raft from another, for one node. To vary a system, take its rules and
 * replace one of them.
 *
 * @param election who is asked for votes, and which requests are turned away
 * @param timing when a node stands, and when a leader beats and gives up
 * @param transport how messages and the log travel
 * @param diskUse what waits for a sync
 * @param routing how a client's request gets from a follower to the leader and back
 * @param operations how members come and go, and what a start and a clean stop do
 * @param snapshots when the log is compacted, and what catching up then costs
 */
public record RaftRules(
    ElectionRules election,
    Timing.Policy timing,
    Transport.Policy transport,
    DiskUse diskUse,
    Routing routing,
    Operations operations,
    Snapshots snapshots) {

  public RaftRules withElection(ElectionRules other) {
    return new RaftRules(other, timing, transport, diskUse, routing, operations, snapshots);
  }

  public RaftRules withTiming(Timing.Policy other) {
    return new RaftRules(election, other, transport, diskUse, routing, operations, snapshots);
  }

  public RaftRules withTransport(Transport.Policy other) {
    return new RaftRules(election, timing, other, diskUse, routing, operations, snapshots);
  }

  public RaftRules withDiskUse(DiskUse other) {
    return new RaftRules(election, timing, transport, other, routing, operations, snapshots);
  }

  public RaftRules withRouting(Routing other) {
    return new RaftRules(election, timing, transport, diskUse, other, operations, snapshots);
  }

  public RaftRules withOperations(Operations other) {
    return new RaftRules(election, timing, transport, diskUse, routing, other, snapshots);
  }

  public RaftRules withSnapshots(Snapshots other) {
    return new RaftRules(election, timing, transport, diskUse, routing, operations, other);
  }
}

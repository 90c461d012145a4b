package electsim.algorithms.kraft;

import static electsim.core.model.Member.NOBODY;

import electsim.core.api.Disk;
import electsim.core.api.Log;
import electsim.core.api.Reporter;
import electsim.core.api.Request;

/** What a node keeps on its disk: its part in the election, and the metadata log. */
final class Storage {
  /** The voters are those of the log's last record of them, committed or not. */
  record State(long directory, long epoch, int votedFor, int leader, Log log, VoterSet voters) {
    static State formatted(long directory, VoterSet voters) {
      return new State(directory, 0, NOBODY, NOBODY, Log.EMPTY, voters);
    }

    State withElection(long newEpoch, int newVote, int newLeader) {
      return new State(directory, newEpoch, newVote, newLeader, log, voters);
    }

    State withLog(Log newLog, VoterSet newVoters) {
      return new State(directory, epoch, votedFor, leader, newLog, newVoters);
    }
  }

  private final Disk<State> disk;
  private final RaftThread thread;
  private final Reporter report;
  private State state;

  Storage(Disk<State> disk, RaftThread thread, Reporter report) {
    this.disk = disk;
    this.thread = thread;
    this.report = report;
    this.state = disk.read();
    report.membership(voters().membership());
  }

  long directory() {
    return state.directory();
  }

  long epoch() {
    return state.epoch();
  }

  int votedFor() {
    return state.votedFor();
  }

  int leader() {
    return state.leader();
  }

  Log log() {
    return state.log();
  }

  VoterSet voters() {
    return state.voters();
  }

  /** Stores an epoch with its vote and its leader. The thread waits for the disk. */
  void storeElection(long epoch, int votedFor, int leader) {
    state = state.withElection(epoch, votedFor, leader);
    flush();
  }

  /** Takes a longer log. A new set of voters is in force at once. */
  void append(Log longer) {
    VoterSet voters = voters();
    for (Log entry : longer.entriesAfter(log().length())) {
      Request record = entry.lastRequest();
      if (record != null && record.operation() instanceof VoterSet changed) {
        voters = changed;
      }
    }
    replaceLog(longer, voters);
  }

  void truncate(long length) {
    replaceLog(log().prefix(length), voters().at(length));
  }

  private void replaceLog(Log log, VoterSet voters) {
    if (voters.offset() != voters().offset()) {
      report.membership(voters.membership());
    }
    state = state.withLog(log, voters);
  }

  /** Has the thread wait until all that is stored is durable. */
  void flush() {
    thread.block(
        resume -> {
          disk.write(state);
          disk.sync(resume);
        });
  }

  /** Adds durable no-ops in no time, to construct a start. */
  void preload(int entries) {
    append(log().appendEmpty(entries));
    disk.preload(state);
  }
}

package electsim.algorithms.raft;

import static electsim.algorithms.raft.Rig.log;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.algorithms.raft.RaftMessage.AppendRejected;
import electsim.algorithms.raft.RaftMessage.Forward;
import electsim.algorithms.raft.RaftMessage.ReadIndex;
import electsim.algorithms.raft.Rig.Sent;
import electsim.algorithms.raft.election.ElectionMessage.PreVote;
import electsim.algorithms.raft.election.ElectionMessage.RequestPreVote;
import electsim.algorithms.raft.election.ElectionMessage.RequestVote;
import electsim.algorithms.raft.election.ElectionMessage.Vote;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Request;
import electsim.core.model.Time;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The rules of the Raft paper, one node and one message at a time. */
class RaftNodeTest {
  private static final Request READ = new Request(1, Request.Kind.READ, 10);
  private static final Request WRITE = new Request(2, Request.Kind.WRITE, 1000);

  private static Rig follower(Log log) {
    return Rig.boot(new Raft(), 3, Map.of(), log);
  }

  /** The winner of the term after the log's last. Its own entry is durable, and on its way. */
  private static Rig leader(Log log) {
    Rig rig = follower(log);
    rig.waitForSend();
    rig.receive(2, new Vote(log.lastTerm() + 1, true));
    rig.finishSyncs();
    return rig;
  }

  private static AppendEntries append(long term, Log log, long after, long commitIndex) {
    return new AppendEntries(term, log.prefix(after), log, commitIndex, 1);
  }

  private static AppendAccepted accepted(long term, long matchIndex, long round) {
    return new AppendAccepted(term, matchIndex, round, 1);
  }

  private static Message only(List<Sent> sent) {
    assertThat(sent).hasSize(1);
    return sent.get(0).message();
  }

  @Test
  void grantsOneVoteATermAndWritesItDown() {
    Rig rig = follower(log(1));
    assertThat(only(rig.receive(2, new RequestVote(2, 1, 1, false)))).isEqualTo(new Vote(2, true));
    assertThat(rig.written().votedFor()).isEqualTo(2);
    assertThat(only(rig.receive(3, new RequestVote(2, 1, 1, false)))).isEqualTo(new Vote(2, false));
    assertThat(only(rig.receive(2, new RequestVote(2, 1, 1, false)))).isEqualTo(new Vote(2, true));
    assertThat(only(rig.receive(3, new RequestVote(1, 1, 1, false)))).isEqualTo(new Vote(2, false));
  }

  @Test
  void comparesLastTermsBeforeLengths() {
    Rig rig = follower(log(1, 2, 2));
    assertThat(only(rig.receive(2, new RequestVote(3, 1, 9, false)))).isEqualTo(new Vote(3, false));
    assertThat(only(rig.receive(2, new RequestVote(4, 2, 2, false)))).isEqualTo(new Vote(4, false));
    assertThat(only(rig.receive(2, new RequestVote(5, 3, 1, false)))).isEqualTo(new Vote(5, true));
  }

  @Test
  void onlyAGrantedVoteRestartsTheTimer() {
    Rig rig = follower(log(1, 1));
    long dueNanos = rig.nextTimerNanos();
    rig.pass(dueNanos - 1);
    rig.receive(2, new RequestVote(2, 1, 1, false));
    assertThat(rig.nextTimerNanos()).isEqualTo(dueNanos);
    rig.receive(3, new RequestVote(2, 1, 2, false));
    assertThat(rig.nextTimerNanos()).isGreaterThan(dueNanos + Time.millis(149));
  }

  @Test
  void aRepeatedVoteCountsOnce() {
    Rig rig = Rig.boot(new Raft(), 5, Map.of(), log());
    rig.waitForSend();
    rig.receive(2, new Vote(1, true));
    rig.receive(2, new Vote(1, true));
    assertThat(rig.calls).containsExactly("stand[1]");
    rig.receive(3, new Vote(1, true));
    assertThat(rig.calls).containsExactly("stand[1]", "win[1]");
  }

  @Test
  void aPreVoteChangesNothingAndIsRefusedWhileTheLeaderIsHeard() {
    Rig rig = follower(log(1));
    assertThat(only(rig.receive(2, new RequestPreVote(2, 1, 1)))).isEqualTo(new PreVote(2, true));
    assertThat(only(rig.receive(3, new RequestPreVote(2, 1, 1)))).isEqualTo(new PreVote(2, true));
    assertThat(rig.node.describe()).startsWith("follower, term 1,");
    rig.receive(2, append(1, log(1), 1, 0));
    assertThat(only(rig.receive(3, new RequestPreVote(2, 1, 1)))).isEqualTo(new PreVote(1, false));
  }

  @Test
  void replacesConflictingEntriesButKeepsThoseOfALaterAppend() {
    Rig rig = follower(log(1, 2, 2, 2));
    Log leaders = log(1, 3, 3);
    assertThat(only(rig.receive(2, append(3, leaders, 1, 0)))).isEqualTo(accepted(3, 3, 1));
    rig.receive(2, append(3, leaders.prefix(2), 1, 0));
    assertThat(rig.written().log().commonLength(leaders)).isEqualTo(3);
    assertThat(rig.node.log().length()).isEqualTo(3);
  }

  @Test
  void writesThatArriveDuringOneSyncShareTheNextAndOneAnswer() {
    Rig rig = follower(log(1));
    Log leaders = log(1).append(1, WRITE).append(1, WRITE).append(1, WRITE);
    for (int after = 1; after < 4; after++) {
      assertThat(rig.receive(2, append(1, leaders.prefix(after + 1), after, 0))).isEmpty();
    }
    assertThat(only(rig.receive(2, append(1, leaders, 4, 0))))
        .as("a heartbeat's answer claims nothing meanwhile")
        .isEqualTo(new AppendAccepted(1, 0, 1, 0));
    assertThat(only(rig.finishSyncs())).isEqualTo(new AppendAccepted(1, 2, 1, 1));
    assertThat(only(rig.finishSyncs())).isEqualTo(new AppendAccepted(1, 4, 1, 2));
  }

  @Test
  void commitsNoFurtherThanTheLeaderHasConfirmed() {
    Rig rig = follower(log(1, 2, 2));
    rig.receive(2, append(3, log(1), 1, 3));
    assertThat(rig.node.describe()).endsWith("log 3, committed 1");
  }

  @Test
  void skipsWholeTermsToFindWhereLogsAgree() {
    Rig leader = leader(log(1, 1, 4, 4, 4, 4));
    Rig follower = follower(log(1, 1, 2, 2, 2, 3, 3, 3));
    Message message = leader.waitForSend().get(0).message();
    Message answer = only(follower.receive(2, message));
    assertThat(answer).isInstanceOf(AppendRejected.class);
    assertThat(only(follower.receive(2, only(leader.receive(2, answer)))))
        .isEqualTo(accepted(5, 7, 1));
    assertThat(follower.node.log().commonLength(leader.node.log())).isEqualTo(7);
  }

  /** The paper's figure 8. */
  @Test
  void commitsEarlierTermsOnlyThroughItsOwn() {
    Rig rig = leader(log(1, 2));
    rig.receive(2, accepted(3, 2, 1));
    assertThat(rig.node.describe()).endsWith("committed 0");
    rig.receive(2, accepted(3, 3, 1));
    assertThat(rig.node.describe()).endsWith("committed 3");
  }

  @Test
  void pipelinesWritesAndCountsItsOwnCopyOnlyOnceSynced() {
    Rig rig = leader(log(1));
    List<Sent> sent = rig.request(WRITE);
    assertThat(sent).extracting(Sent::to).containsExactly(2, 3);
    assertThat(sent.get(0).message()).isEqualTo(sent.get(1).message());
    assertThat(sent.get(0).message().sizeBytes()).isBetween(1100L, 1200L);
    rig.receive(2, accepted(2, 3, 1));
    assertThat(rig.node.describe()).endsWith("committed 2");
    rig.finishSyncs();
    assertThat(rig.node.describe()).endsWith("committed 3");
  }

  @Test
  void stopsSendingEntriesToAFollowerThatNeverAnswers() {
    Rig rig = leader(log(1));
    int appends = 0;
    for (int i = 0; i < 1000; i++) {
      appends += rig.request(WRITE).size();
    }
    assertThat(appends).isEqualTo(2 * 511);
  }

  @Test
  void answersAReadOnlyAfterAQuorumHasAnsweredALaterRound() {
    Rig rig = leader(log(1));
    rig.receive(2, accepted(2, 2, 1));
    assertThat(rig.request(READ)).hasSize(2);
    rig.receive(3, accepted(2, 2, 1));
    assertThat(rig.calls).doesNotContain("answer[" + READ + "]");
    rig.receive(3, accepted(2, 2, 2));
    assertThat(rig.calls).endsWith("answer[" + READ + "]");
  }

  @Test
  void answersNoReadBeforeItsOwnEntryIsCommitted() {
    Rig rig = leader(log(1));
    rig.request(READ);
    rig.receive(2, accepted(2, 1, 1));
    rig.receive(2, new AppendRejected(3, 0, 0, 0, 0));
    assertThat(rig.calls).endsWith("ready", "unfollow", "refuse[" + READ + "]");
  }

  @Test
  void refusesWithoutALeaderAndRedirectsWithOne() {
    Rig rig = follower(log(1));
    rig.request(WRITE);
    rig.receive(3, append(1, log(1), 1, 0));
    rig.request(WRITE);
    assertThat(rig.calls)
        .containsExactly("refuse[" + WRITE + "]", "follow[3, 1]", "redirect[" + WRITE + ", 3]");
  }

  @Test
  void aForwardedReadWaitsUntilTheFollowerHasAppliedItsIndex() {
    Rig rig = Rig.boot(new Raft(), 3, Map.of("forwarding", true), log(1, 1));
    rig.receive(3, append(1, log(1, 1), 2, 1));
    assertThat(rig.request(READ)).containsExactly(new Sent(3, new Forward(READ)));
    rig.receive(3, new ReadIndex(READ, 2));
    assertThat(rig.calls).doesNotContain("answer[" + READ + "]");
    rig.receive(3, append(1, log(1, 1), 2, 2));
    assertThat(rig.calls).endsWith("answer[" + READ + "]");
  }

  @Test
  void tellsOnlyTheForwarderOfACommitAtOnce() {
    Rig rig = leader(log(1));
    rig.receive(3, new Forward(WRITE));
    rig.finishSyncs();
    assertThat(rig.receive(2, accepted(2, 3, 1))).extracting(Sent::to).containsExactly(3);
  }
}

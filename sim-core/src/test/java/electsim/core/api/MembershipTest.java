package electsim.core.api;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.model.AdminRequest;
import electsim.core.model.AdminRequest.Kind;
import org.junit.jupiter.api.Test;

class MembershipTest {
  private static final Membership THREE = Membership.of(new int[] {1, 2, 300}, new int[] {4});

  private static NodeSet nodes(int... ids) {
    return NodeSet.of(ids);
  }

  @Test
  void onlyVotersCountUnderAnyRule() {
    assertThat(THREE.isQuorum(nodes(1, 300))).isTrue();
    assertThat(THREE.isQuorum(nodes(1, 4, 301))).isFalse();
    assertThat(THREE.withQuorum(Quorum.atLeast(2)).isQuorum(nodes(300, 4, 9))).isFalse();
    assertThat(THREE.withQuorum(Quorum.atLeast(2)).isQuorum(nodes(300, 4, 2))).isTrue();
    assertThat(Membership.NONE.isQuorum(nodes(1))).isFalse();
  }

  @Test
  void aMajorityFollowsTheVoters() {
    Membership four = THREE.after(new AdminRequest(Kind.PROMOTE, 4));
    assertThat(four.isQuorum(nodes(1, 2))).isFalse();
    assertThat(four.isQuorum(nodes(1, 2, 4))).isTrue();
    assertThat(four.withObserver(4)).isEqualTo(THREE);
    assertThat(THREE.after(new AdminRequest(Kind.PROMOTE, 5))).isEqualTo(THREE);
  }

  @Test
  void aJointMembershipNeedsAQuorumOfEachPart() {
    Membership joint = THREE.jointWith(Membership.of(new int[] {1, 4, 5}, new int[0]));
    assertThat(joint.voters()).containsExactly(1, 2, 4, 5, 300);
    assertThat(joint.isQuorum(nodes(1, 2, 300))).isFalse();
    assertThat(joint.isQuorum(nodes(1, 4, 5))).isFalse();
    assertThat(joint.isQuorum(nodes(1, 2, 5))).isTrue();
  }
}

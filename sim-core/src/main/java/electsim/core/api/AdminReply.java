package electsim.core.api;

import java.util.function.Consumer;

/**
 * How a node answers an operator's request, at once or later. Only the first answer counts. An
 * operator who is refused, or gets no answer, asks again.
 */
public interface AdminReply {
  /** The change is committed, or the hand-over has been made. */
  void done();

  /** Refuses, in the real system's own words, such as "unhealthy cluster". */
  void refuse(String reason);

  /** A reply that runs the one action when it is done, and gives a refusal to the other. */
  static AdminReply of(Runnable onDone, Consumer<String> onRefusal) {
    return new AdminReply() {
      @Override
      public void done() {
        onDone.run();
      }

      @Override
      public void refuse(String reason) {
        onRefusal.accept(reason);
      }
    };
  }
}

package electsim.core.engine.network;

import electsim.core.engine.clock.Alarm;
import electsim.core.model.Time;
import org.jspecify.annotations.Nullable;

/** The first two packets of a connection: a SYN, sent until it is answered, and the answer. */
abstract class Dial extends Alarm {
  /**
   * The seconds for which each SYN waits: one, four more of one (tcp_syn_linear_timeouts), and then
   * twice as many each time until the host gives up (tcp_syn_retries).
   */
  private static final int[] WAIT_SECONDS = {1, 1, 1, 1, 1, 2, 4, 8, 16, 32, 64};

  /** How often a listener sends its SYN-ACK again (tcp_synack_retries). */
  private static final int ANSWER_RETRIES = 5;

  private final Endpoint from;
  private final Endpoint to;
  private int syns;
  private long synNanos;
  private boolean accepted;
  private boolean over;

  /** It is made only when a packet is lost, so that most dials cost no timer for it. */
  private @Nullable Alarm resend;

  Dial(Endpoint from, Endpoint to) {
    this.from = from;
    this.to = to;
  }

  /** Whether the other host would take the connection now. */
  abstract boolean isListening();

  abstract void onAnswer(boolean accepts);

  /** Its time is up, or the host has given up. It goes on unless it is abandoned. */
  abstract void onTimeout();

  /** Whether neither a SYN nor an answer is on its way. */
  final boolean hangs() {
    return over || (resend != null && resend.isSet());
  }

  final void start(long timeoutNanos) {
    from.setAfter(this, timeoutNanos);
    sendSyn();
  }

  final void abandon() {
    over = true;
    silence();
    if (resend != null) {
      resend.silence();
    }
  }

  @Override
  protected final void ring() {
    onTimeout();
  }

  private void sendSyn() {
    if (syns++ == WAIT_SECONDS.length) {
      abandon();
      onTimeout();
      return;
    }
    synNanos = from.transport.nowNanos();
    if (!from.transport.signal(from, to, this::onSyn)) {
      awaitResend();
    }
  }

  private void onSyn() {
    if (over) {
      return;
    }
    if (!to.answers()) {
      awaitResend();
    } else if (!answer(isListening())) {
      awaitResend();
      if (isListening() && !accepted) {
        accepted = true;
        answerAgain(0);
      }
    }
  }

  private boolean answer(boolean accepts) {
    return from.transport.signal(
        to,
        from,
        () -> {
          if (!over) {
            abandon();
            onAnswer(accepts);
          }
        });
  }

  private void answerAgain(int retries) {
    Transport transport = from.transport;
    transport.at(
        to.kernel().ringsAt(transport.nowNanos(), Time.SECOND << retries),
        () -> {
          if (!over && to.answers() && !answer(true) && retries + 1 < ANSWER_RETRIES) {
            answerAgain(retries + 1);
          }
        });
  }

  private void awaitResend() {
    if (resend == null) {
      resend = Alarm.of(this::sendSyn);
    }
    long dueNanos = from.kernel().ringsAt(synNanos, WAIT_SECONDS[syns - 1] * Time.SECOND);
    from.transport.queue.setAfter(resend, Math.max(0, dueNanos - from.transport.nowNanos()));
  }
}

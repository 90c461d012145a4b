package electsim.core.engine.tcp;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The sending side of a connection: RFC 6298's timer, and RFC 8985's detection of losses by time
 * (RACK) with its tail probe (TLP). The window is unlimited except while a loss is repaired.
 */
public final class Sender {
  /** The world around a sender. */
  public interface Path {
    long nowNanos();

    /** Puts a segment on the wire, and tells when its last byte leaves the host. */
    long send(Segment segment);

    /** Has {@link #onTimer} called after this long, instead of when it was due. */
    void setTimer(long delayNanos);

    void stopTimer();
  }

  private enum State {
    OPEN,
    /** Resending what an acknowledgement showed to be lost. */
    RECOVERY,
    /** Resending after a timeout. */
    LOSS
  }

  /** What the one timer is set for. */
  private enum Wait {
    PROBE,
    REORDERING,
    TIMEOUT
  }

  private static final int UNLIMITED = Integer.MAX_VALUE;

  /** The window grows to at least this once a repair has been seen to work. */
  private static final int LEAST_WINDOW = 4;

  private final Path path;
  private final RoundTrip roundTrip;
  private final Scoreboard board = new Scoreboard();
  private State state = State.OPEN;
  private Wait wait = Wait.TIMEOUT;
  private int window = UNLIMITED;
  private long written;
  private long sent;
  private long acknowledged;
  private boolean hasGaps;
  private @Nullable Segment latest;

  /** A repair is over once all before this message have been acknowledged. */
  private long repairEnd;

  /** The last transmission before the repair began. */
  private long repairTurn;

  /** A probe is out until all before this message have been acknowledged. */
  private long probeEnd;

  // RACK's state: the latest transmission that was delivered, and its round trip.
  private long deliveredTurn;
  private long deliveredRttNanos;

  public Sender(Path path, RoundTrip roundTrip) {
    this.path = path;
    this.roundTrip = roundTrip;
  }

  /** Whether all that was written has been acknowledged. */
  public boolean isIdle() {
    return acknowledged == written;
  }

  /**
   * Sends the next message, or keeps it until the window has room.
   *
   * @param withLast whether it was sent together with the one before, and fits into its packet
   */
  public void write(long bytes, boolean withLast) {
    Segment segment = new Segment(written, ++written, bytes, false);
    if (withLast && latest != null && latest.absorb(segment)) {
      sent = written;
      return;
    }
    board.add(segment);
    sendWhatFits();
  }

  /** Takes an acknowledgement, and tells whether it moves the start of the window on. */
  public boolean onAck(Ack ack) {
    List<Segment> inOrder = new ArrayList<>();
    List<Segment> beyondGap = new ArrayList<>();
    board.strikeOff(0, ack.next(), inOrder);
    ack.blocks().forEach((start, end) -> board.strikeOff(start, end, beyondGap));
    boolean advanced = ack.next() > acknowledged;
    acknowledged = Math.max(acknowledged, ack.next());
    hasGaps = !ack.blocks().isEmpty();

    sampleRoundTrip(inOrder, beyondGap, ack, advanced);
    inOrder.forEach(this::noteDelivery);
    beyondGap.forEach(this::noteDelivery);
    openWindow(inOrder.size() + beyondGap.size());
    if (board.outstanding() == 0) {
      path.stopTimer();
    } else if (advanced) {
      awaitProbeOrTimeout(Math.max(roundTrip.rtoNanos(), timeoutLeftNanos()));
    }
    detectLosses();
    sendWhatFits();
    return advanced;
  }

  public void onTimer() {
    switch (wait) {
      case PROBE -> probe();
      case REORDERING -> {
        await(Wait.TIMEOUT, timeoutLeftNanos());
        detectLosses();
        sendWhatFits();
      }
      case TIMEOUT -> timeOut();
    }
  }

  /** Karn's rule: what was sent twice gives no sample, except by the time stamp that is echoed. */
  private void sampleRoundTrip(
      List<Segment> inOrder, List<Segment> beyondGap, Ack ack, boolean advanced) {
    boolean clear = !inOrder.isEmpty() && inOrder.stream().noneMatch(segment -> segment.resent);
    for (Segment segment : clear ? inOrder : beyondGap) {
      if (!segment.resent) {
        roundTrip.sample(path.nowNanos() - segment.sentNanos);
        return;
      }
    }
    if (advanced) {
      roundTrip.sample(path.nowNanos() - ack.echoNanos());
    }
  }

  /** RFC 8985, section 6.2, step 2. An answer that comes too soon is to an earlier copy. */
  private void noteDelivery(Segment segment) {
    long rttNanos = path.nowNanos() - segment.sentNanos;
    if (segment.turn > deliveredTurn && (!segment.resent || rttNanos >= roundTrip.leastNanos())) {
      deliveredTurn = segment.turn;
      deliveredRttNanos = rttNanos;
    }
  }

  /** For a repair's first round trip, a packet may go only for each that has arrived. */
  private void openWindow(int delivered) {
    if (acknowledged >= repairEnd) {
      state = State.OPEN;
      window = UNLIMITED;
    } else if (delivered > 0 && (state == State.LOSS || deliveredTurn > repairTurn)) {
      window = Math.max(window + delivered, LEAST_WINDOW);
    }
  }

  /** Steps 4 and 5: a segment is lost if a later one has arrived, and it has had its time. */
  private void detectLosses() {
    long reorderingNanos = state == State.OPEN ? roundTrip.leastNanos() / 4 : 0;
    for (Segment oldest = board.longestInFlight();
        oldest != null && oldest.turn < deliveredTurn;
        oldest = board.longestInFlight()) {
      long leftNanos = oldest.sentNanos + deliveredRttNanos + reorderingNanos - path.nowNanos();
      if (leftNanos > 0) {
        await(Wait.REORDERING, leftNanos);
        return;
      }
      board.markLost(oldest);
      if (state == State.OPEN) {
        beginRepair(State.RECOVERY);
      }
    }
  }

  /** Section 7.3: the last segment goes again, to draw an acknowledgement. One probe at a time. */
  private void probe() {
    if (acknowledged >= probeEnd) {
      probeEnd = sent;
      board.markLost(board.last());
      sendNext();
    }
    await(Wait.TIMEOUT, timeoutLeftNanos());
  }

  /** RFC 6298, sections 5.4 to 5.6. One packet goes, and nothing more until that has arrived. */
  private void timeOut() {
    board.markAllLost();
    beginRepair(State.LOSS);
    roundTrip.backOff();
    sendWhatFits();
  }

  private void beginRepair(State repair) {
    state = repair;
    window = board.inFlight() + 1;
    repairEnd = sent;
    repairTurn = Objects.requireNonNull(latest).turn;
    probeEnd = 0;
  }

  private void sendWhatFits() {
    while (board.hasWaiting() && board.inFlight() < window) {
      Segment segment = sendNext();
      if (state == State.OPEN) {
        awaitProbeOrTimeout(timeoutLeftNanos());
      } else if (segment.start == board.first().start) {
        await(Wait.TIMEOUT, timeoutLeftNanos());
      }
    }
  }

  private Segment sendNext() {
    Segment segment = board.takeWaiting();
    latest = segment;
    sent = Math.max(sent, segment.end);
    segment.sentNanos = path.send(segment);
    return segment;
  }

  /** Section 7.2. A gap shows that acknowledgements are coming, so it needs no probe. */
  private void awaitProbeOrTimeout(long timeoutNanos) {
    if (state == State.OPEN && !hasGaps) {
      long probeNanos = roundTrip.probeNanos(board.outstanding() == 1);
      long leavingNanos = Math.max(0, board.last().sentNanos - path.nowNanos());
      await(Wait.PROBE, Math.min(leavingNanos + probeNanos, timeoutNanos));
    } else if (wait != Wait.REORDERING || state != State.OPEN) {
      await(Wait.TIMEOUT, timeoutNanos);
    }
  }

  private long timeoutLeftNanos() {
    return board.first().sentNanos + roundTrip.rtoNanos() - path.nowNanos();
  }

  private void await(Wait what, long delayNanos) {
    wait = what;
    path.setTimer(delayNanos);
  }
}

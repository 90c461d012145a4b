package electsim.reports.trace;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.api.Message;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Delivered;
import electsim.core.trace.TraceEvent.Dropped;
import electsim.core.trace.TraceEvent.Noted;
import electsim.core.trace.TraceEvent.Sent;
import electsim.core.trace.TraceEvent.TimerExpired;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FoldingTest {
  private record Beat() implements Message {
    @Override
    public boolean isHeartbeat() {
      return true;
    }
  }

  private record Ask() implements Message {}

  private static final Message BEAT = new Beat();

  private static List<TraceEvent> news(TraceEvent... events) {
    List<TraceEvent> news = new ArrayList<>();
    List<TraceEvent> all = new ArrayList<>();
    Folding folding = new Folding(event -> news.add(event), event -> {});
    Folding both = new Folding(all::add, all::add);
    List.of(events).forEach(folding.andThen(both));
    folding.flush();
    both.flush();
    assertThat(all).as("every event, in order").containsExactly(events);
    return news;
  }

  @Test
  void aTimerIsNewsOnlyIfSomethingComesOfIt() {
    TraceEvent timeout = new TimerExpired(5, 2, "tick");
    TraceEvent ask = new Sent(5, 2, 2, 1, new Ask());

    assertThat(
            news(
                new TimerExpired(1, 1, "tick"),
                new Sent(1, 1, 1, 2, BEAT),
                new Delivered(2, 1, 1, 2, BEAT),
                new TimerExpired(5, 1, "tick"),
                timeout,
                ask))
        .containsExactly(timeout, ask);
  }

  @Test
  void aHeartbeatThatIsRefusedIsNews() {
    TraceEvent arrival = new Delivered(2, 1, 1, 2, BEAT);
    TraceEvent refusal = new Noted(2, 2, "its term is over");

    assertThat(news(new Sent(1, 1, 1, 2, BEAT), arrival, refusal))
        .containsExactly(arrival, refusal);
  }

  @Test
  void aLostHeartbeatIsNewsOnceForEachReasonUntilOneArrives() {
    TraceEvent first = new Dropped(1, 1, 1, 2, BEAT, "cut");
    TraceEvent otherLink = new Dropped(3, 3, 1, 3, BEAT, "cut");
    TraceEvent otherReason = new Dropped(4, 4, 1, 2, BEAT, "down");
    TraceEvent afterArrival = new Dropped(6, 6, 1, 2, BEAT, "down");

    assertThat(
            news(
                first,
                new Dropped(2, 2, 1, 2, BEAT, "cut"),
                otherLink,
                otherReason,
                new Delivered(5, 5, 1, 2, BEAT),
                afterArrival))
        .containsExactly(first, otherLink, otherReason, afterArrival);
  }

  @Test
  void longRunsOfReceiversAreShortened() {
    assertThat(Narration.ids(List.of(1, 2, 4, 5, 6, 7, 8, 10))).isEqualTo("1, 2, 4-8, 10");
  }
}

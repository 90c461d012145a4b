package electsim.core.engine;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.model.Rng;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EventQueueTest {
  private record Due(long atNanos, int order, Object event) {}

  /** The reference is a list from which the least (time, order of setting) is taken. */
  @Property(seed = "1", tries = 60)
  void runsEventsByTimeAndThenInTheOrderSet(@ForAll long seed) {
    Rng rng = new Rng(seed);
    List<Object> ran = new ArrayList<>();
    PacketPool pool = new PacketPool();
    EventQueue queue = new EventQueue(pool, ran::add);
    queue.reset(-50);
    List<Alarm> alarms = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      int index = i;
      alarms.add(Alarm.of(() -> ran.add(alarms.get(index))));
    }
    List<Due> expected = new ArrayList<>();
    long spread = 1L << rng.nextInt(40);
    int burst = 1 + rng.nextInt(300);

    for (int order = 0; order < 4_000; order++) {
      long delay = rng.below(spread);
      Alarm alarm = rng.pick(alarms);
      boolean filling = order / burst % 2 == 0;
      if (filling == rng.chance(0.9) || expected.isEmpty()) {
        if (rng.chance(0.6)) {
          Packet packet = pool.task(Packet.Kind.TASK, () -> {});
          queue.deliverAt(packet, queue.nowNanos() + delay);
          expected.add(new Due(queue.nowNanos() + delay, order, packet));
          continue;
        }
        expected.removeIf(due -> due.event.equals(alarm));
        if (rng.chance(0.2)) {
          alarm.silence();
        } else {
          queue.setAfter(alarm, delay);
          expected.add(new Due(queue.nowNanos() + delay, order, alarm));
        }
      } else {
        Due next =
            expected.stream()
                .min(Comparator.comparingLong(Due::atNanos).thenComparingInt(Due::order))
                .orElseThrow();
        expected.remove(next);
        assertThat(queue.runBefore(next.atNanos, 1, () -> false)).isZero();
        assertThat(queue.runBefore(Long.MAX_VALUE, 9, () -> true)).isOne();
        assertThat(ran.remove(0)).isSameAs(next.event);
        assertThat(queue.nowNanos()).isEqualTo(next.atNanos);
      }
    }
  }
}

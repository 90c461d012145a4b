package electsim.core.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertSame;

import electsim.core.model.Rng;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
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

  /** Waves of every size and spread, ties included, fill the queue far past its list and heap. */
  @Property(seed = "1", tries = 20)
  void keepsThatOrderForFloodsOfPackets(@ForAll long seed) {
    Rng rng = new Rng(seed);
    PacketPool pool = new PacketPool();
    PriorityQueue<Due> expected =
        new PriorityQueue<>(Comparator.comparingLong(Due::atNanos).thenComparingInt(Due::order));
    EventQueue queue =
        new EventQueue(
            pool,
            packet -> {
              assertSame(expected.remove().event, packet);
              pool.release(packet);
            });
    queue.reset(-rng.below(1 << 20));
    int order = 0;
    for (int wave = 0; wave < 12; wave++) {
      long soonest = rng.below(1L << rng.nextInt(30));
      long spread = 1L << rng.nextInt(30);
      for (int left = rng.nextInt(12_000); left > 0; left--) {
        Packet packet = pool.task(Packet.Kind.TASK, () -> {});
        long atNanos = queue.nowNanos() + soonest + rng.below(spread);
        queue.deliverAt(packet, atNanos);
        expected.add(new Due(atNanos, order++, packet));
        if (rng.chance(0.2)) {
          queue.runBefore(Long.MAX_VALUE, 1, () -> false);
        }
      }
      queue.runBefore(queue.nowNanos() + soonest + spread, 1 + rng.nextInt(9_000), () -> false);
    }
    queue.runBefore(Long.MAX_VALUE, Long.MAX_VALUE, () -> false);
    assertThat(expected).isEmpty();
  }
}

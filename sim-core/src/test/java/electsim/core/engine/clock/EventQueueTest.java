package electsim.core.engine.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertSame;

import electsim.core.model.Rng;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EventQueueTest {
  private record Due(long atNanos, int order, Object event) {}

  private static final class Pool extends DeliveryPool<Delivery> {
    private final Consumer<Delivery> onArrival;
    private final boolean reuses;

    Pool(Consumer<Delivery> onArrival, boolean reuses) {
      this.onArrival = onArrival;
      this.reuses = reuses;
    }

    @Override
    protected Delivery make(int slot) {
      return new Delivery(slot) {
        @Override
        protected void arrive() {
          onArrival.accept(this);
          if (reuses) {
            release(this);
          }
        }
      };
    }
  }

  /** The reference is a list from which the least (time, order of setting) is taken. */
  @Property(seed = "1", tries = 60)
  void runsEventsByTimeAndThenInTheOrderSet(@ForAll long seed) {
    Rng rng = new Rng(seed);
    List<Object> ran = new ArrayList<>();
    Pool pool = new Pool(ran::add, false);
    EventQueue queue = new EventQueue(pool);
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
          Delivery packet = pool.take();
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
    PriorityQueue<Due> expected =
        new PriorityQueue<>(Comparator.comparingLong(Due::atNanos).thenComparingInt(Due::order));
    Pool pool = new Pool(delivery -> assertSame(expected.remove().event, delivery), true);
    EventQueue queue = new EventQueue(pool);
    queue.reset(-rng.below(1 << 20));
    int order = 0;
    for (int wave = 0; wave < 12; wave++) {
      long soonest = rng.below(1L << rng.nextInt(30));
      long spread = 1L << rng.nextInt(30);
      for (int left = rng.nextInt(12_000); left > 0; left--) {
        Delivery packet = pool.take();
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

package electsim.core.engine.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertSame;

import electsim.core.model.Rng;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EventQueueTest {
  private record Due(long atNanos, int order, Object event) {}

  private static final class Pool extends DeliveryPool<Delivery> {
    private final Consumer<Delivery> onArrival;
    private final Map<Delivery, Alarm> carried = new HashMap<>();

    Pool(Consumer<Delivery> onArrival) {
      this.onArrival = onArrival;
    }

    @Override
    protected Delivery make(int slot) {
      return new Delivery(slot) {
        @Override
        protected void arrive() {
          if (carried.containsKey(this)) {
            ring(carried.get(this));
          } else {
            onArrival.accept(this);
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
    Pool pool = new Pool(ran::add);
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
          Delivery packet = pool.takeUnused();
          queue.deliverAt(packet, queue.nowNanos() + delay);
          expected.add(new Due(queue.nowNanos() + delay, order, packet));
          continue;
        }
        expected.removeIf(due -> due.event.equals(alarm));
        if (rng.chance(0.2)) {
          alarm.silence();
        } else {
          if (rng.chance(0.5)) {
            queue.setAfter(alarm, delay);
          } else {
            Delivery carrier = pool.takeUnused();
            pool.carried.put(carrier, alarm);
            queue.setAfter(alarm, delay, carrier);
          }
          expected.add(new Due(queue.nowNanos() + delay, order, alarm));
        }
      } else {
        Due next =
            expected.stream()
                .min(Comparator.comparingLong(Due::atNanos).thenComparingInt(Due::order))
                .orElseThrow();
        expected.remove(next);
        queue.runBefore(next.atNanos, Long.MAX_VALUE);
        assertThat(ran).isEmpty();
        while (ran.isEmpty() && queue.nowNanos() <= next.atNanos) {
          queue.runBefore(Long.MAX_VALUE, 0); // A carrier may have nothing left to ring.
        }
        assertThat(ran.remove(0)).isSameAs(next.event);
        assertThat(queue.nowNanos()).isEqualTo(next.atNanos);
      }
    }
  }

  @Test
  void stopsAtItsLastEventOrWhenAnEventAsks() {
    EventQueue queue = new EventQueue(new Pool(delivery -> {}));
    queue.reset(0);
    for (int nanos = 1; nanos <= 9; nanos++) {
      queue.setAfter(Alarm.of(nanos == 5 ? queue::pause : () -> {}), nanos);
    }
    List<Long> stops = new ArrayList<>();
    for (long lastEvent : List.of(3L, 99L, 99L)) {
      queue.runBefore(8, lastEvent);
      stops.add(queue.events());
    }

    assertThat(stops).containsExactly(3L, 5L, 7L);
    assertThat(queue.nowNanos()).isEqualTo(8);
  }

  /** Waves of every size and spread, ties included, fill the queue far past its list and heap. */
  @Property(seed = "1", tries = 20)
  void keepsThatOrderForFloodsOfPackets(@ForAll long seed) {
    Rng rng = new Rng(seed);
    PriorityQueue<Due> expected =
        new PriorityQueue<>(Comparator.comparingLong(Due::atNanos).thenComparingInt(Due::order));
    Pool pool = new Pool(delivery -> assertSame(expected.remove().event, delivery));
    EventQueue queue = new EventQueue(pool);
    queue.reset(-rng.below(1 << 20));
    int order = 0;
    for (int wave = 0; wave < 12; wave++) {
      long soonest = rng.below(1L << rng.nextInt(30));
      long spread = 1L << rng.nextInt(30);
      for (int left = rng.nextInt(12_000); left > 0; left--) {
        Delivery packet = pool.takeUnused();
        long atNanos = queue.nowNanos() + soonest + rng.below(spread);
        queue.deliverAt(packet, atNanos);
        expected.add(new Due(atNanos, order++, packet));
        if (rng.chance(0.2)) {
          queue.runBefore(Long.MAX_VALUE, queue.events() + 1);
        }
      }
      assertThat(queue.lastDeliveryNanos())
          .isEqualTo(expected.stream().mapToLong(Due::atNanos).max().orElse(queue.nowNanos()));
      queue.runBefore(queue.nowNanos() + soonest + spread, queue.events() + 1 + rng.nextInt(9_000));
    }
    queue.runBefore(Long.MAX_VALUE, Long.MAX_VALUE);
    assertThat(expected).isEmpty();
  }
}

package electsim.core.engine.clock;

import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Alarms, earliest first. Most timers are put off many times and never expire, so postponing or
 * silencing one leaves it filed where it is. It is moved only if it comes to the top.
 */
final class AlarmHeap {
  private Alarm[] heap = new Alarm[16];
  private int size;
  private long firstNanos = Long.MAX_VALUE;

  void clear() {
    for (int i = 0; i < size; i++) {
      heap[i].position = -1;
      heap[i].silence();
    }
    size = 0;
    firstNanos = Long.MAX_VALUE;
  }

  /** No alarm is due before this. */
  long firstNanos() {
    return firstNanos;
  }

  Alarm first() {
    return heap[0];
  }

  Stream<Alarm> setAlarms() {
    return Arrays.stream(heap, 0, size).filter(Alarm::isSet);
  }

  void set(Alarm alarm, long dueNanos, long order) {
    alarm.dueNanos = dueNanos;
    alarm.order = order;
    if (alarm.position < 0 || dueNanos < alarm.filedNanos) {
      fileEarlier(alarm);
    }
  }

  /** Moves the first alarm to where it is now due, or removes it if it is off. */
  void refileFirst() {
    Alarm alarm = heap[0];
    if (alarm.order == Alarm.OFF) {
      alarm.position = -1;
      if (--size == 0) {
        firstNanos = Long.MAX_VALUE;
        return;
      }
      alarm = heap[size];
    } else {
      alarm.filedNanos = alarm.dueNanos;
      alarm.filedOrder = alarm.order;
    }
    int hole = 0;
    for (int child = 1; child < size; child = 2 * hole + 1) {
      if (child + 1 < size && precedes(heap[child + 1], heap[child])) {
        child++;
      }
      if (precedes(alarm, heap[child])) {
        break;
      }
      place(heap[child], hole);
      hole = child;
    }
    place(alarm, hole);
    firstNanos = heap[0].filedNanos;
  }

  private void fileEarlier(Alarm alarm) {
    alarm.filedNanos = alarm.dueNanos;
    alarm.filedOrder = alarm.order;
    int hole = alarm.position;
    if (hole < 0) {
      if (size == heap.length) {
        heap = Arrays.copyOf(heap, 2 * size);
      }
      hole = size++;
    }
    while (hole > 0 && precedes(alarm, heap[(hole - 1) >> 1])) {
      place(heap[(hole - 1) >> 1], hole);
      hole = (hole - 1) >> 1;
    }
    place(alarm, hole);
    firstNanos = Math.min(firstNanos, alarm.filedNanos);
  }

  private void place(Alarm alarm, int position) {
    heap[position] = alarm;
    alarm.position = position;
  }

  private static boolean precedes(Alarm a, Alarm b) {
    return a.filedNanos < b.filedNanos
        || (a.filedNanos == b.filedNanos && a.filedOrder < b.filedOrder);
  }
}

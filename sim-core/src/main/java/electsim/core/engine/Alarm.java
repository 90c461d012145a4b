package electsim.core.engine;

/** An event that can be set again and again. {@link AlarmHeap} owns its fields. */
abstract class Alarm {
  static final long OFF = -1;

  long dueNanos;

  /** Breaks ties in time, and tells one setting from the next. */
  long order = OFF;

  // Where the heap has it filed. That may be earlier than it is due.
  long filedNanos;
  long filedOrder;
  int position = -1;

  abstract void ring();

  final void silence() {
    order = OFF;
  }

  static Alarm of(Runnable action) {
    return new Alarm() {
      @Override
      void ring() {
        action.run();
      }
    };
  }
}

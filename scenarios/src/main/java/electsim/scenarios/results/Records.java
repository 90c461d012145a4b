package electsim.scenarios.results;

import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** Checks records that were read from a file, where Jackson leaves a missing part null. */
final class Records {
  private Records() {}

  /** Whether it has every part that may not be null. */
  static boolean isComplete(@Nullable Record record) {
    if (record == null) {
      return false;
    }
    for (RecordComponent part : record.getClass().getRecordComponents()) {
      Object value = read(record, part);
      boolean optional = part.getAnnotatedType().isAnnotationPresent(Nullable.class);
      if (value == null ? !optional : value instanceof Record inner && !isComplete(inner)) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Object read(Record record, RecordComponent part) {
    try {
      return part.getAccessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot read " + part, e);
    }
  }
}

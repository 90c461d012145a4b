package electsim.algorithms.zen;

import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Log;
import java.util.OptionalLong;

/** A node's disk: the metadata and, from 5.x on, its id. Nothing about elections is stored. */
final class DataDirectory {
  private record Contents(OptionalLong id, Log metadata) {}

  private final Disk<Contents> disk;
  private Log durable;

  DataDirectory(Context context) {
    disk = context.disk(new Contents(OptionalLong.empty(), Log.EMPTY));
    durable = metadata();
  }

  /** The id of an earlier start, or else the new one, which is stored. */
  long keepId(long newId) {
    if (disk.read().id().isEmpty()) {
      disk.preload(new Contents(OptionalLong.of(newId), metadata()));
    }
    return disk.read().id().orElseThrow();
  }

  Log metadata() {
    return disk.read().metadata();
  }

  /** Runs the action once the disk has this metadata: at once, if it is unchanged. */
  @SuppressWarnings("ReferenceEquality") // Unchanged metadata is the same object.
  void store(Log metadata, Runnable then) {
    if (metadata == durable && metadata == metadata()) {
      then.run();
      return;
    }
    disk.write(new Contents(disk.read().id(), metadata));
    disk.sync(
        () -> {
          durable = metadata;
          then.run();
        });
  }
}

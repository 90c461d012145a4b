package electsim.algorithms.zen;

import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Log;
import java.util.OptionalLong;

/** A node's disk: its writes and, from 5.x on, its id. Nothing about elections is stored. */
final class DataDirectory implements Disk<Log> {
  private record Contents(OptionalLong id, Log log) {}

  private final Disk<Contents> disk;

  DataDirectory(Context context) {
    disk = context.disk(new Contents(OptionalLong.empty(), Log.EMPTY));
  }

  /** The id of an earlier start, or else the new one, which is stored. */
  long keepId(long newId) {
    if (disk.read().id().isEmpty()) {
      disk.preload(new Contents(OptionalLong.of(newId), read()));
    }
    return disk.read().id().orElseThrow();
  }

  @Override
  public Log read() {
    return disk.read().log();
  }

  @Override
  public void write(Log log) {
    disk.write(new Contents(disk.read().id(), log));
  }

  @Override
  public void preload(Log log) {
    disk.preload(new Contents(disk.read().id(), log));
  }

  @Override
  public void sync() {
    disk.sync();
  }

  @Override
  public void sync(Runnable whenDurable) {
    disk.sync(whenDurable);
  }
}

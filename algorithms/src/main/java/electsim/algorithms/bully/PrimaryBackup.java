package electsim.algorithms.bully;

import static electsim.core.model.Member.NOBODY;

import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Reporter;
import electsim.core.api.Request;
import java.util.function.Consumer;

/**
 * Asynchronous replication. The primary acknowledges a write once its own disk has it, and only
 * then copies it to the backups, which take its log in place of theirs. So two primaries, or a new
 * one that was behind, lose acknowledged writes.
 */
final class PrimaryBackup {
  /** The primary's whole log, of which only {@code newBytes} count as travelling. */
  record Replicate(Log log, long newBytes) implements Message {
    @Override
    public long sizeBytes() {
      return HEADER_BYTES + newBytes;
    }
  }

  private final Context context;
  private final Disk<Log> disk;
  private final Consumer<Message> toBackups;
  private int primary = NOBODY;

  /** What this node has sent as primary, or received as backup, since the primary last changed. */
  private Log copied = Log.EMPTY;

  /** Counts changes of primary, so that a sync begun before one acknowledges nothing after it. */
  private long changes;

  PrimaryBackup(Context context, Disk<Log> disk, Consumer<Message> toBackups) {
    this.context = context;
    this.disk = disk;
    this.toBackups = toBackups;
  }

  /** Names the primary: this node, another, or nobody. */
  void setPrimary(int node) {
    if (node == primary) {
      return;
    }
    primary = node;
    changes++;
    copied = node == context.id() ? disk.read() : Log.EMPTY;
    if (copied.length() > 0) {
      applyWhenDurable(copied);
    }
  }

  Log log() {
    return disk.read();
  }

  /** Any node answers a read. A backup sends a writer on to the primary, if it knows one. */
  void onRequest(Request request) {
    if (request.kind() == Request.Kind.READ) {
      context.clients().answer(request);
    } else if (primary == context.id()) {
      write(request);
    } else if (primary == NOBODY) {
      context.clients().refuse(request);
    } else {
      context.clients().redirect(request, primary);
    }
  }

  private void write(Request request) {
    disk.write(log().append(Reporter.NO_TERM, request));
    applyWhenDurable(log());
  }

  private void applyWhenDurable(Log log) {
    long changesAtWrite = changes;
    disk.sync(
        () -> {
          if (changes == changesAtWrite) {
            context.clients().applied(log);
            toBackups.accept(new Replicate(log, log.sizeBytes() - copied.sizeBytes()));
            copied = log;
          }
        });
  }

  /** Ignores all but the primary, and a copy that a later one has overtaken. */
  void onReplicate(int from, Replicate replicate) {
    if (from != primary || replicate.log().length() <= copied.length()) {
      return;
    }
    copied = replicate.log();
    disk.write(copied);
    disk.sync(() -> {});
    context.clients().applied(copied);
  }

  /** See {@link electsim.core.api.Node#extendLog}. */
  void extendLog(int entries) {
    disk.preload(log().appendEmpty(entries));
  }
}

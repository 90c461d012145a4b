package electsim.core.api;

import electsim.core.model.Rng;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable log, whose entries are numbered from 1. There is no type for an entry: the entry at
 * an index is the last one of {@code log.prefix(index)}, so {@code log.prefix(3).lastTerm()} is the
 * term of the third.
 *
 * <p>Logs share their common prefix, so it costs nothing to put a whole log on a disk or in a
 * message. Each entry also points to an earlier one, as in a Fenwick tree, and holds a digest of
 * the log so far, so prefixes are quick to find and to compare.
 *
 * <p>To bound its memory, a log forgets which client made a write once that is about a million
 * entries old. Every prefix is still there, with its length and terms, and so is every entry with
 * an {@link Request#operation}. No protocol need know of this.
 */
@SuppressWarnings(
    "ReferenceEquality") // Shared entries are the same object: the quick way to equal.
public final class Log {
  /** The log with no entries, from which every other is made by {@link #append}. */
  public static final Log EMPTY = new Log();

  /** So many of the latest entries are never forgotten. */
  static final int REMEMBERED = 1 << 20;

  /** Entries are forgotten so many at a time. */
  private static final int BLOCK = 1 << 12;

  private static final Request FORGOTTEN = new Request(0, Request.Kind.WRITE, 0);

  /** The last entry before this one that is not forgotten. */
  private Log previous;

  private Log jump;
  private final long length;
  private final long lastTerm;
  private final long lengthInTerm;
  private final long sizeBytes;
  private final long digest;
  private final @Nullable Request lastRequest;

  private Log() {
    previous = this;
    jump = this;
    length = 0;
    lastTerm = 0;
    lengthInTerm = 0;
    sizeBytes = 0;
    digest = 0;
    lastRequest = null;
  }

  private Log(Log previous, long term, @Nullable Request request) {
    this.previous = previous;
    this.length = previous.length + 1;
    this.lastTerm = term;
    this.lengthInTerm = term == previous.lastTerm ? previous.lengthInTerm + 1 : 1;
    this.sizeBytes = previous.sizeBytes + (request == null ? 0 : request.sizeBytes());
    this.digest = Rng.derive(previous.digest + term, digestOf(request));
    this.lastRequest = request;
    this.jump = previous;
    while (jump.length > (length & (length - 1))) {
      jump = jump.jump;
    }
  }

  /** Stands in for a forgotten entry between two landmarks. */
  private Log(Log before, Log after, long length) {
    double share = (double) (length - before.length) / (after.length - before.length);
    this.previous = before;
    this.jump = before;
    this.length = length;
    this.lastTerm = before.lastTerm;
    this.lengthInTerm = before.lengthInTerm + length - before.length;
    this.sizeBytes = before.sizeBytes + Math.round(share * (after.sizeBytes - before.sizeBytes));
    this.digest = before.digest;
    this.lastRequest = FORGOTTEN;
  }

  private static long digestOf(@Nullable Request request) {
    return request == null
        ? -1
        : request.id() + ((long) Objects.hashCode(request.operation()) << Integer.SIZE);
  }

  /** The number of entries, which is also the index of the last. */
  public long length() {
    return length;
  }

  /** The term or epoch of the last entry; 0 if there is none. */
  public long lastTerm() {
    return lastTerm;
  }

  /** How many entries have the last one's term: the counter of a zxid. */
  public long lengthInTerm() {
    return lengthInTerm;
  }

  /** The size of all the entries' data. */
  public long sizeBytes() {
    return sizeBytes;
  }

  /** The write in the last entry; null if it is an empty one. */
  public @Nullable Request lastRequest() {
    return lastRequest;
  }

  /**
   * This log followed by one more entry. This log itself stays as it is.
   *
   * @param request the write, or null for an empty entry such as a new leader's first
   */
  public Log append(long term, @Nullable Request request) {
    Log longer = new Log(this, term, request);
    if (longer.length % BLOCK == 0 && longer.length > REMEMBERED) {
      prefix(longer.length - REMEMBERED).forgetBlock();
    }
    return longer;
  }

  /** Links the landmarks of the block that ends here to each other, past the entries between. */
  private void forgetBlock() {
    for (Log landmark = this; landmark.length > length - BLOCK; landmark = landmark.previous) {
      landmark.previous = landmark.previous.lastLandmark();
      if (landmark != this) {
        landmark.jump = landmark.previous;
      }
    }
  }

  /** A landmark is never forgotten: it ends a block, begins a term or has an operation. */
  private Log lastLandmark() {
    Log log = this;
    while (log.length % BLOCK != 0
        && log.lengthInTerm != 1
        && (log.lastRequest == null || log.lastRequest.operation() == null)) {
      log = log.previous;
    }
    return log;
  }

  /** This log followed by so many empty entries, in the term of its last. */
  public Log appendEmpty(int entries) {
    Log log = this;
    for (int i = 0; i < entries; i++) {
      log = log.append(lastTerm, null);
    }
    return log;
  }

  /** This log followed by those entries of {@code source} that come after index {@code after}. */
  public Log appendFrom(Log source, long after) {
    if (after == length && source.startsWith(this)) {
      return source;
    }
    Log log = this;
    for (long index = after + 1; index <= source.length; index++) {
      Log entry = source.prefix(index);
      log = log.append(entry.lastTerm, entry.lastRequest);
    }
    return log;
  }

  /** The first {@code entries} entries, or all of them if there are fewer. */
  public Log prefix(long entries) {
    if (entries < 0) {
      throw new IllegalArgumentException("a log has no prefix of length " + entries);
    }
    Log log = this;
    while (log.length > entries) {
      if (log.previous.length < entries) {
        return new Log(log.previous, log, entries);
      }
      log = log.jump.length >= entries ? log.jump : log.previous;
    }
    return log;
  }

  /** The longest prefix that ends in the given term or an earlier one. */
  public Log upToTerm(long term) {
    Log log = this;
    while (log.lastTerm > term) {
      log = log.prefix(log.length - log.lengthInTerm);
    }
    return log;
  }

  /**
   * The longest prefix with at most so many bytes of data beyond a shorter one, {@code start}. It
   * has at least one more entry than that, if there is one.
   */
  public Log within(long bytes, Log start) {
    Log log = this;
    long fitting = start.length + 1;
    while (log.length > fitting && log.sizeBytes - start.sizeBytes > bytes) {
      Log half = log.prefix((fitting + log.length) / 2);
      if (half.length > fitting && half.sizeBytes - start.sizeBytes <= bytes) {
        fitting = half.length;
      } else {
        log = half;
      }
    }
    return log;
  }

  /**
   * The entries after an index, in order, each as the log that ends with it. Those whose clients
   * have been forgotten are left out.
   */
  public List<Log> entriesAfter(long index) {
    List<Log> entries = new ArrayList<>();
    for (Log log = this; log.length > index; log = log.previous) {
      entries.add(log);
    }
    Collections.reverse(entries);
    return entries;
  }

  /** How many entries the two logs share before they differ in a term or a write. */
  public long commonLength(Log other) {
    long shared = 0;
    long most = Math.min(length, other.length);
    while (shared < most) {
      long middle = (shared + most + 1) / 2;
      if (startsWith(other.prefix(middle))) {
        shared = middle;
      } else {
        most = middle - 1;
      }
    }
    return shared;
  }

  /** Whether the other log is a prefix of this one, or equal to it. This takes logarithmic time. */
  public boolean startsWith(Log other) {
    if (length < other.length) {
      return false;
    }
    Log start = prefix(other.length);
    boolean isForgotten = start.lastRequest == FORGOTTEN || other.lastRequest == FORGOTTEN;
    return isForgotten
        ? start.lastLandmark().digest == other.lastLandmark().digest
        : start.digest == other.digest;
  }

  @Override
  public String toString() {
    return length + " entries to term " + lastTerm;
  }
}

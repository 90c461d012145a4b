package electsim.core.api;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable log, whose entries are numbered from 1. A log doubles as its last entry.
 *
 * <p>Logs share their common prefix, so that copying one to a disk or into a message is free. Each
 * entry also points to an earlier one at a skew-binary distance (Myers, 1983), which makes any
 * prefix reachable in logarithmic time.
 */
@SuppressWarnings(
    "ReferenceEquality") // Shared entries are the same object: the quick way to equal.
public final class Log {
  public static final Log EMPTY = new Log();

  private final Log previous;
  private final Log jump;
  private final long length;
  private final long lastTerm;
  private final long lengthInTerm;
  private final long sizeBytes;
  private final @Nullable Request lastRequest;

  private Log() {
    previous = this;
    jump = this;
    length = 0;
    lastTerm = 0;
    lengthInTerm = 0;
    sizeBytes = 0;
    lastRequest = null;
  }

  private Log(Log previous, long term, @Nullable Request request) {
    Log far = previous.jump;
    this.previous = previous;
    this.jump = previous.length - far.length == far.length - far.jump.length ? far.jump : previous;
    this.length = previous.length + 1;
    this.lastTerm = term;
    this.lengthInTerm = term == previous.lastTerm ? previous.lengthInTerm + 1 : 1;
    this.sizeBytes = previous.sizeBytes + (request == null ? 0 : request.sizeBytes());
    this.lastRequest = request;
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

  public Log append(long term, @Nullable Request request) {
    return new Log(this, term, request);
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
    if (source.prefix(after) == this) {
      return source;
    }
    Log log = this;
    for (Log entry : source.entriesAfter(after)) {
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
      log = log.jump.length >= entries ? log.jump : log.previous;
    }
    return log;
  }

  /** The entries after an index, in order, each as the log that ends with it. */
  public List<Log> entriesAfter(long index) {
    Log[] entries = new Log[Math.toIntExact(Math.max(0, length - index))];
    Log log = this;
    for (int i = entries.length - 1; i >= 0; i--) {
      entries[i] = log;
      log = log.previous;
    }
    return Arrays.asList(entries);
  }

  /** How many entries the two logs share before they differ in a term or a write. */
  public long commonLength(Log other) {
    Log mine = prefix(other.length);
    Log theirs = other.prefix(length);
    long common = mine.length;
    for (; mine != theirs; mine = mine.previous, theirs = theirs.previous) {
      if (!mine.endsLike(theirs)) {
        common = mine.length - 1;
      }
    }
    return common;
  }

  public boolean startsWith(Log other) {
    Log start = prefix(other.length);
    return start.endsLike(other) && start.commonLength(other) == other.length;
  }

  private boolean endsLike(Log other) {
    return lastTerm == other.lastTerm && Objects.equals(lastRequest, other.lastRequest);
  }

  @Override
  public String toString() {
    return length + " entries to term " + lastTerm;
  }
}

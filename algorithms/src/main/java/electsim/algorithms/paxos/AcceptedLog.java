package electsim.algorithms.paxos;

import electsim.core.api.Log;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The values that a server has accepted, and the terms in which it last did.
 *
 * <p>A new leader proposes old values again in its own term, so terms are no part of a value, as
 * they are in Raft. A server takes each leader's entries in order, and keeps those beyond until
 * they are replaced. The terms therefore fall along the log: it begins with a prefix of the latest
 * leader's, and goes on with what is left of a longer prefix of an earlier leader's.
 *
 * @param values whose own terms are all zero
 * @param prefixes by falling term and rising length; the last one is as long as the values
 */
record AcceptedLog(Log values, List<Prefix> prefixes) {
  static final AcceptedLog EMPTY = of(Log.EMPTY, 0);

  /** The first so many entries of the leader of a term. */
  record Prefix(long term, long length) {}

  /** Values that are all accepted in one term. */
  static AcceptedLog of(Log values, long term) {
    return new AcceptedLog(values, List.of(new Prefix(term, values.length())));
  }

  long length() {
    return values.length();
  }

  Prefix latest() {
    return prefixes.get(0);
  }

  /** How many entries are known to be those of a term's leader. */
  long lengthIn(long term) {
    return latest().term() == term ? latest().length() : 0;
  }

  /**
   * Accepts the start of a leader's log.
   *
   * <p>The entries beyond it stay: one of them may be chosen, and this its only copy that the next
   * leader will see. Only those beyond the leader's whole log cannot have been.
   */
  AcceptedLog accept(long term, Log start, long leadersLength) {
    Log kept = values.prefix(leadersLength);
    if (kept.length() <= start.length()) {
      return of(start, term);
    }
    List<Prefix> newPrefixes = new ArrayList<>();
    newPrefixes.add(new Prefix(term, start.length()));
    for (Prefix older : prefixes) {
      long length = Math.min(older.length(), kept.length());
      if (length > newPrefixes.get(newPrefixes.size() - 1).length()) {
        newPrefixes.add(new Prefix(older.term(), length));
      }
    }
    return new AcceptedLog(start.appendFrom(kept, start.length()), List.copyOf(newPrefixes));
  }

  /**
   * Extends a committed log by, at each index, the value of the greatest term in any of the logs.
   */
  static Log merge(Log committed, List<AcceptedLog> logs) {
    record Source(Prefix prefix, Log values) {}
    List<Source> sources = new ArrayList<>();
    for (AcceptedLog log : logs) {
      log.prefixes.forEach(prefix -> sources.add(new Source(prefix, log.values)));
    }
    sources.sort(Comparator.comparingLong(source -> -source.prefix().term()));
    Log merged = committed;
    for (Source source : sources) {
      if (source.prefix().length() > merged.length()) {
        merged =
            merged.appendFrom(source.values().prefix(source.prefix().length()), merged.length());
      }
    }
    return merged;
  }
}

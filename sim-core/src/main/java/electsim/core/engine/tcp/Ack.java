package electsim.core.engine.tcp;

import java.util.Map;

/**
 * What the receiver has.
 *
 * @param next the first message that it lacks
 * @param blocks the runs that it has beyond that one, from start to end (RFC 2018)
 * @param echoNanos when the segment that last met the edge of its window was sent (RFC 7323)
 */
public record Ack(long next, Map<Long, Long> blocks, long echoNanos) {}

package electsim.core.result;

/**
 * What became of one trial's sessions.
 *
 * @param clients how many kept a session
 * @param unharmed how many of those had a session, never one that expired, and were not left
 *     disconnected
 * @param expired sessions that ended, whether a server said so or the client gave up
 * @param disconnections each time that a client spent between two connections
 * @param lockGaps each time from a client's learning of an expiry to its holding its lock again
 */
public record SessionFigures(
    int clients, int unharmed, long expired, TimeCounts disconnections, TimeCounts lockGaps) {}

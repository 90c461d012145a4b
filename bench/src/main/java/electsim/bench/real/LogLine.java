package electsim.bench.real;

import java.time.Instant;

/** One message of a server's log, with the server's own time stamp. */
record LogLine(int server, Instant time, String message) {}

/**
 * ZooKeeper's sessions, ephemeral nodes and watches, under either election. {@link
 * electsim.algorithms.zookeeper.session.Sessions} is a server's part, {@link
 * electsim.algorithms.zookeeper.session.SessionClient} the client library, and {@link
 * electsim.algorithms.zookeeper.session.LockHolders} the application on top of it.
 */
@NullMarked
package electsim.algorithms.zookeeper.session;

import org.jspecify.annotations.NullMarked;

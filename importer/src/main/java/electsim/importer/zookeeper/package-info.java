/** Reads ZooKeeper's configuration. */
@NullMarked
package electsim.importer.zookeeper;

import org.jspecify.annotations.NullMarked;

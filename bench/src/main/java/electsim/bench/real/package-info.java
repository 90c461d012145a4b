/** Measures failovers of real ZooKeeper and etcd clusters on loopback, from their own logs. */
@NullMarked
package electsim.bench.real;

import org.jspecify.annotations.NullMarked;

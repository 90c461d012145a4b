/** Measures failovers of real ZooKeeper and etcd clusters on one machine, from their own logs. */
@NullMarked
package electsim.bench.real;

import org.jspecify.annotations.NullMarked;

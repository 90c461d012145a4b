/**
 * ZenDiscovery, the master election of Elasticsearch before version 7.
 *
 * <p>A node without a master runs a {@code Search}: it gathers views through the {@code Pinger},
 * picks a master alone, and joins it. A node that picked itself and holds enough joins takes office
 * as {@code Master} and makes a {@code Publication} of the new state, which each {@code Follower}
 * applies. Master and followers then keep a {@code Watch} on each other. A master that has never
 * had a state recovers the clients' writes from the disks, through the {@code Gateway}.
 */
@NullMarked
package electsim.algorithms.zen;

import org.jspecify.annotations.NullMarked;

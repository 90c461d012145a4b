/**
 * What Zen and its successor have in common, as they have in Elasticsearch's own source: the {@code
 * Transport} between nodes, the {@code StateThread} on which a master changes the cluster state,
 * and the way in which clients' {@code Writes} reach that thread and are answered.
 */
@NullMarked
package electsim.algorithms.elastic;

import org.jspecify.annotations.NullMarked;

/**
 * Cluster coordination in OpenSearch, and in Elasticsearch from version 7 on.
 *
 * <p>Each node is a {@code Coordinator}. As a candidate it runs the {@code PeerFinder}, and either
 * finds a leader or holds an {@code Election}; its {@code Joins} carry its votes. The winner is a
 * {@code Leader}, which makes one {@code Publication} at a time and whose {@code Seating} keeps the
 * {@code VotingConfiguration} in step with the live nodes. Every node keeps what it has accepted in
 * its {@code Store}, and hands what is committed to its {@code Applier}. Leader and followers each
 * run a {@code Check} on the other.
 */
@NullMarked
package electsim.algorithms.opensearch;

import org.jspecify.annotations.NullMarked;

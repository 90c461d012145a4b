/**
 * What the readers of systems share. Each is a {@link electsim.importer.cluster.SystemReader},
 * which turns {@link electsim.importer.cluster.Evidence} into a {@link
 * electsim.importer.cluster.RealCluster}.
 */
@NullMarked
package electsim.importer.cluster;

import org.jspecify.annotations.NullMarked;

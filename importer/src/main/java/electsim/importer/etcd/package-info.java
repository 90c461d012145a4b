/** Reads etcd's configuration. */
@NullMarked
package electsim.importer.etcd;

import org.jspecify.annotations.NullMarked;

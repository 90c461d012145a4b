/** Reads Elasticsearch and OpenSearch, whose files look alike over two kinds of election. */
@NullMarked
package electsim.importer.elastic;

import org.jspecify.annotations.NullMarked;

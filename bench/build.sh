# Sourced by the entry points: builds the bench module and defines `measure MAIN_CLASS ARGUMENT...`.
bench=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
target=$bench/target/quick
write_classpath=org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath

mvn -B -q -Dquick -f "$bench/../pom.xml" -pl bench -am compile "$write_classpath" \
  -Dmdep.outputFile=target/quick/classpath >&2

measure() {
  # A quiet JVM, since it shares the cores with the servers that it times.
  exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
    -cp "$target/classes:$(cat "$target/classpath")" "$@"
}

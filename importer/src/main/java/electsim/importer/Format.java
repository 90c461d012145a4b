package electsim.importer;

import electsim.scenarios.input.BadInput;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * The kinds of file that import reads. Copies from several hosts get renamed, so a file is known by
 * its content: the first kind whose sign it shows.
 */
enum Format {
  HISTOGRAM("_bucket\\{|etcd_disk_wal_fsync"),
  PING(
      "min/avg/max|packets transmitted|^PING6?[ (].*bytes|minimum = \\d+ ?ms,"
          + "|\\h(time|zeit|temps|tiempo|tempo)[=<][\\d.,]+ ?ms"),
  MARKDOWN_TABLE("^[\\h|:]*+-{2,}+[\\h:]*+\\|[\\h|:-]*+$"),
  MANIFEST("(^|[{,])[\\h\"]*+(containers|services)\"?:\\h*+($|[\\[{])"),
  SHELL(
      "\\b(etcd|zoo)_\\w{1,60}\\h*+=|--(initial-cluster|election-timeout|heartbeat-interval|config-file)"),
  PROPERTIES(
      "^\\h*+(tickTime|initLimit|syncLimit|dataDir|clientPort|dynamicConfigFile|server\\.\\d+)[\\h=:]"),
  ETCD_YAML(
      "(^|[{,])[\\h\"']*+(initial-cluster|election-timeout|heartbeat-interval|pre-vote|data-dir"
          + "|listen-(peer|client)-urls)[\\h\"']*+:"),
  ELASTICSEARCH_YAML(
      "^[\\h\"']*+(?-i:cluster|node|discovery|network|transport|http|path|bootstrap|xpack)[.:]"),
  TABLE("[,;|\\t][\\h\"]*+\\d");

  private final Pattern sign;

  Format(String sign) {
    this.sign = Pattern.compile(sign, Pattern.MULTILINE | Pattern.CASE_INSENSITIVE);
  }

  static Format of(Path path, String text) {
    String content = text.replaceAll("(?m)(^|\\h)#.*", "");
    if (content.isBlank()) {
      // Elasticsearch ships a file in which every setting is commented out.
      if (text.contains("Elasticsearch") || text.contains("discovery.zen")) {
        return ELASTICSEARCH_YAML;
      }
      throw BadInput.at(path, 0, "holds no settings");
    }
    for (Format format : values()) {
      if (format.sign.matcher(content).find()) {
        return format;
      }
    }
    throw BadInput.at(
        path,
        0,
        "is none of the files that import reads: zoo.cfg, etcd's YAML, environment file or pod"
            + " manifest, elasticsearch.yml, a round-trip table, ping output or etcd's metrics");
  }
}

package electsim.importer.etcd;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.importer.cluster.Listing;
import electsim.importer.cluster.Server;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Trees;
import electsim.importer.wrapping.Wrapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the output of {@code etcdctl member list}: plain, as a table or as JSON. */
final class MemberList {
  private static final Pattern PLAIN =
      Pattern.compile(
          "(?i)\\h*+\\p{XDigit}{1,16},\\h++(?:un)?started,\\h([^,]*+),\\h++(\\S*),\\h\\h*?\\S*?(?:,\\h++(true|false))?\\h*+");
  private static final Pattern VERSION_2 =
      Pattern.compile(
          "(?m)^\\h*+\\p{XDigit}{1,16}(?:\\[unstarted])?: (?:name=(\\S*+) )?peerURLs=([^,\\s]*+)");
  private static final Pattern HEADER = Pattern.compile("\\|\\h*+NAME\\h*+\\|\\h*+PEER ADDRS");

  private MemberList() {}

  static Optional<List<Server>> read(GivenFile file) {
    List<Server> members = new ArrayList<>();
    List<String> rows =
        file.withoutComments().lines().filter(line -> line.split(", ", 4).length == 4).toList();
    if (rows.stream().anyMatch(PLAIN.asMatchPredicate())) {
      for (String line : rows) {
        Matcher row = PLAIN.matcher(line);
        if (!row.matches()) {
          throw Listing.damaged(file);
        }
        members.add(
            member(
                file, row.group(1).strip(), row.group(2), "true".equalsIgnoreCase(row.group(3))));
      }
    }
    VERSION_2
        .matcher(file.text())
        .results()
        .forEach(
            row ->
                members.add(member(file, Objects.toString(row.group(1), ""), row.group(2), false)));
    for (UnaryOperator<String> row : Listing.rows(file, HEADER).orElse(List.of())) {
      members.add(
          member(
              file,
              row.apply("NAME"),
              row.apply("PEER ADDRS"),
              row.apply("IS LEARNER").equals("true")));
    }
    if (file.text().contains("\"peerURLs\"") && Wrapping.of(file) == Wrapping.JSON) {
      for (JsonNode each : Trees.json(file).get(0).path("members")) {
        members.add(
            member(
                file,
                each.path("name").asText(),
                each.at("/peerURLs/0").asText(),
                each.path("isLearner").asBoolean()));
      }
    }
    return members.isEmpty() ? Optional.empty() : Optional.of(Listing.numbered(members));
  }

  private static Server member(GivenFile file, String name, String urls, boolean isLearner) {
    return Listing.member(file, name, urls.replaceFirst(",.*", ""), !isLearner);
  }
}

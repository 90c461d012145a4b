package electsim.importer.cluster;

import electsim.importer.wrapping.GivenFile;
import electsim.scenarios.input.BadInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A table that a command prints, with a header and with spaces or bars between its columns. */
public final class Listing {
  private Listing() {}

  /**
   * The rows below the header that the pattern finds, each from heading to cell; empty if there is
   * no such header. A row ends with its last cell, so those that it lacks are empty.
   */
  public static Optional<List<UnaryOperator<String>>> rows(GivenFile file, Pattern header) {
    List<String> lines = file.text().lines().dropWhile(header.asPredicate().negate()).toList();
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    List<String> headings = cells(lines.get(0));
    List<UnaryOperator<String>> rows = new ArrayList<>();
    for (String line : lines.subList(1, lines.size())) {
      List<String> cells = cells(line);
      // Neither a rule, nor the shell's next prompt.
      if (cells.size() > 2 && !line.matches("[\\s+|-]*+")) {
        rows.add(heading -> cell(cells, headings.indexOf(heading)));
      }
    }
    return Optional.of(rows);
  }

  private static String cell(List<String> cells, int index) {
    return index >= 0 && index < cells.size() ? cells.get(index) : "";
  }

  private static List<String> cells(String line) {
    String separator = line.contains("|") ? "\\|" : "\\s++";
    return Arrays.stream(line.strip().split(separator, 0)).map(String::strip).toList();
  }

  /** The value of a column of true and false. */
  public static boolean flag(GivenFile file, String cell) {
    if (!cell.matches("true|false")) {
      throw damaged(file);
    }
    return cell.equals("true");
  }

  public static BadInput damaged(GivenFile file) {
    return file.bad(
        "seems to list members, but a row is cut or changed; give the output as it was printed");
  }

  /** A member, which is numbered later. It goes by its address if it has no name yet. */
  public static Server member(GivenFile file, String name, String address, boolean voter) {
    Optional<Address> parsed = Address.parse(address);
    String shown =
        Optional.of(name)
            .filter(Server::isName)
            .or(() -> parsed.map(Address::toString))
            .orElseThrow(() -> damaged(file));
    return new Server(0, shown, parsed, voter, List.of(), Piece.read(file.name()));
  }

  /** The members in the order of their names, with ids from 1. */
  public static List<Server> numbered(List<Server> members) {
    return Server.numbered(members.stream().sorted(Comparator.comparing(Server::name)).toList());
  }
}

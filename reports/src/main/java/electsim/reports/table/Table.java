package electsim.reports.table;

import java.util.ArrayList;
import java.util.List;

/** Rows of text under column titles, in groups. A terminal and a page can both show it. */
public final class Table {
  /** A column. Numbers stand to the right and never wrap. */
  public record Column(String title, boolean numeric) {
    public static Column text(String title) {
      return new Column(title, false);
    }

    public static Column number(String title) {
      return new Column(title, true);
    }
  }

  /**
   * A cell.
   *
   * @param detail a smaller second line, such as an interval, which only pages have room for
   */
  public record Cell(String text, String detail, Tone tone) {
    public static Cell of(String text) {
      return new Cell(text, "", Tone.PLAIN);
    }

    public static Cell of(String text, Tone tone) {
      return new Cell(text, "", tone);
    }
  }

  /** Rows under a heading, which may be empty. */
  public record Group(String heading, List<List<Cell>> rows) {}

  private final List<Column> columns;
  private final List<Group> groups = new ArrayList<>();

  public Table(List<Column> columns) {
    this.columns = List.copyOf(columns);
  }

  /** Puts a heading over the rows that follow, unless they are under that one already. */
  public void addGroup(String heading) {
    if (groups.isEmpty() || !groups.get(groups.size() - 1).heading().equals(heading)) {
      groups.add(new Group(heading, new ArrayList<>()));
    }
  }

  public void addRow(List<Cell> cells) {
    if (cells.size() != columns.size()) {
      throw new IllegalArgumentException(cells + " do not match " + columns);
    }
    if (groups.isEmpty()) {
      addGroup("");
    }
    groups.get(groups.size() - 1).rows().add(List.copyOf(cells));
  }

  public void addRow(String... texts) {
    addRow(List.of(texts).stream().map(Cell::of).toList());
  }

  public List<Column> columns() {
    return columns;
  }

  public List<Group> groups() {
    return List.copyOf(groups);
  }

  /** For a terminal: see {@link Terminal}. */
  public String text() {
    return Terminal.table(this);
  }
}

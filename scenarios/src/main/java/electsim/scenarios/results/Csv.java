package electsim.scenarios.results;

/** How a user's text goes into a CSV file. */
public final class Csv {
  private Csv() {}

  /** Text that a spreadsheet would take for a formula gets an apostrophe, which keeps it text. */
  public static String text(String cell) {
    boolean formula = !cell.isEmpty() && "=+-@\t\r".indexOf(cell.charAt(0)) >= 0;
    String inert = formula && !cell.matches("-\\d+") ? "'" + cell : cell;
    boolean quoted = false;
    for (int i = 0; i < inert.length(); i++) {
      quoted |= "\",;\t\r\n".indexOf(inert.charAt(i)) >= 0;
    }
    return quoted ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
  }
}

package electsim.reports.table;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.reports.table.Table.Column;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class TableTest {
  private final Table table = new Table(List.of(Column.text("name"), Column.number("median")));

  @Test
  void numbersStandToTheRightUnderTheirGroups() {
    table.addGroup("killed");
    table.addRow("raft", "171 ms");
    table.addRow("zookeeper", "6 ms");

    assertThat(table.text())
        .isEqualTo(
            """
            name       median
            ---------  ------
            [killed]
            raft       171 ms
            zookeeper    6 ms
            """);
  }

  @Test
  void aLabelCannotSteerTheTerminal() {
    table.addRow("a\033[2Jb\nc", "1");

    assertThat(table.text()).contains("a [2Jb c");
  }

  @Property(seed = "1", tries = 100)
  void aLongLabelWrapsAndLosesNothing(
      @ForAll @Chars({'x', 'y', 'z', ' ', '-'}) @StringLength(max = 400) String label) {
    Table wide = new Table(List.of(Column.text("name"), Column.number("median")));
    wide.addRow(label, "1.13 s");

    assertThat(wide.text().lines()).allMatch(line -> line.length() <= Terminal.WIDTH);
    assertThat(wide.text().replaceAll("[^xyz]", "")).isEqualTo(label.replaceAll("[^xyz]", ""));
  }

  @Test
  void wrappingKeepsAMinusWithItsNumber() {
    assertThat(Terminal.paragraph("", "x".repeat(Terminal.WIDTH - 3) + " -17%"))
        .endsWith("\n-17%\n");
  }
}

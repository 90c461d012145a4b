package electsim.cli;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.api.Algorithm;
import electsim.core.api.Setting;
import electsim.scenarios.format.SettingFormat;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Scalars;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Column;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "algorithms", description = "Lists the algorithms, with settings and defaults.")
final class AlgorithmsCommand implements Runnable {
  private static final int WIDTH = 100;

  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin PluginOption plugins = new PluginOption();

  @Option(names = "--json", description = "Prints the list as JSON.")
  boolean json;

  record Listed(String type, String summary, List<ListedSetting> settings) {
    Listed(Algorithm algorithm) {
      this(
          algorithm.type(),
          algorithm.summary(),
          algorithm.settings().stream().map(ListedSetting::of).toList());
    }
  }

  record ListedSetting(
      String name,
      String kind,
      @JsonProperty("default") @Nullable JsonNode fallback,
      List<String> choices,
      String description) {
    static ListedSetting of(Setting<?> setting) {
      Object fallback = setting.defaultValue();
      return new ListedSetting(
          setting.name(),
          Scalars.word(setting.kind()),
          fallback == null ? null : SettingFormat.write(setting, fallback),
          setting.choices(),
          setting.description());
    }
  }

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    List<Listed> all = plugins.catalog().algorithms().stream().map(Listed::new).toList();
    if (json) {
      out.print(Json.pretty(all));
      return;
    }
    for (Listed algorithm : all) {
      out.println(algorithm.type() + ": " + algorithm.summary());
      out.println(table(algorithm.settings()));
    }
  }

  private static Help.TextTable table(List<ListedSetting> settings) {
    int names = 4 + settings.stream().mapToInt(each -> each.name().length()).max().orElse(0);
    Help.TextTable table =
        Help.TextTable.forColumns(
            Help.defaultColorScheme(Help.Ansi.OFF),
            new Column(names, 2, Column.Overflow.SPAN),
            new Column(Math.max(WIDTH - names, WIDTH / 2), 0, Column.Overflow.WRAP));
    table.indentWrappedLines = 0;
    for (ListedSetting setting : settings) {
      String choices =
          setting.choices().isEmpty()
              ? ""
              : " One of " + String.join(", ", setting.choices()) + ".";
      JsonNode fallback = setting.fallback();
      if (fallback != null) {
        table.addRowValues(setting.name(), "default " + Json.plain(fallback));
      }
      table.addRowValues(fallback == null ? setting.name() : "", setting.description() + choices);
    }
    return table;
  }
}

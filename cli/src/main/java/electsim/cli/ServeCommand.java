package electsim.cli;

import electsim.scenarios.Shipped;
import electsim.workbench.Workbench;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "serve",
    description = {
      "Prints the address of a workbench in the browser, where you can change a scenario, compare"
          + " results and break a cluster by hand.",
      "It listens on this machine alone, writes no file, and runs until Ctrl-C."
    })
final class ServeCommand implements Runnable {
  @Spec CommandSpec spec = CommandSpec.create();

  @Parameters(
      arity = "0..1",
      paramLabel = "SCENARIO",
      description = "A file or a shipped scenario to begin with. Default: examples/leader-crash.")
  @Nullable Path file;

  @Option(names = "--port", paramLabel = "N", description = "Default: any that is free.")
  int port;

  @Option(names = "--threads", paramLabel = "N", description = "Default: all cores.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Mixin PluginOption plugins = new PluginOption();

  @Override
  public void run() {
    PrintWriter err = spec.commandLine().getErr();
    Path first = file == null ? Shipped.path("examples/leader-crash.json") : Shipped.locate(file);
    Workbench.Options options =
        new Workbench.Options(
            first,
            plugins.catalog(),
            port,
            threads,
            Workbench.TIME_LIMIT,
            fault -> fault.printStackTrace(err));
    try (Workbench workbench = Workbench.start(options)) {
      spec.commandLine().getOut().println(workbench.address());
      err.println("Open that address in a browser. Ctrl-C stops the workbench.");
      Workbench.warmUp();
      new CountDownLatch(1).await();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}

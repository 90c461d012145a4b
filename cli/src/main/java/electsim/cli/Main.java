package electsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import electsim.core.model.InvalidSetting;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.results.Version;
import electsim.scenarios.run.TrialCrash;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Optional;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, which turns every outcome into an exit status. */
@Command(
    name = "electsim",
    description = "Simulates leader elections: how long a cluster is down, and whether it is safe.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.VersionLine.class,
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      RunCommand.class,
      ServeCommand.class,
      AvailabilityCommand.class,
      CheckCommand.class,
      TuneCommand.class,
      ImportCommand.class,
      TraceCommand.class,
      ReportCommand.class,
      ReproduceCommand.class,
      ExamplesCommand.class,
      AlgorithmsCommand.class,
      SchemaCommand.class,
      AutoComplete.GenerateCompletion.class,
    })
public final class Main {
  static final int DONE = 0;

  /** An expectation failed, a check found a failure, or no setting was stable. */
  static final int FAILED = 1;

  /** Bad input, or output that could not be written. */
  static final int BAD_INPUT = 2;

  /** A fault in electsim itself. */
  static final int FAULT = 70;

  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    PrintWriter err = new PrintWriter(writer(FileDescriptor.err), true);
    System.exit(execute(writer(FileDescriptor.out), err, args));
  }

  /** Not through System.out, which would hide that a write has failed. */
  private static Writer writer(FileDescriptor stream) {
    return new OutputStreamWriter(new FileOutputStream(stream), UTF_8);
  }

  /** Runs a command. Commands print through {@code spec.commandLine().getOut()} and its like. */
  static int execute(Writer out, PrintWriter err, String... args) {
    StandardOutput watched = new StandardOutput(out);
    int status = dispatch(new PrintWriter(watched, true), err, args);
    Optional<IOException> failure = watched.failure();
    failure.ifPresent(
        cause -> err.println("electsim: cannot write to standard output: " + cause.getMessage()));
    return failure.isPresent() ? BAD_INPUT : status;
  }

  private static int dispatch(PrintWriter out, PrintWriter err, String... args) {
    try {
      return new CommandLine(new Main())
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setParameterExceptionHandler((misuse, all) -> misused(misuse, err))
          .setExecutionExceptionHandler((fault, command, parsed) -> failed(fault, err))
          .execute(args);
    } catch (Error fault) {
      return failed(fault, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static int misused(ParameterException misuse, PrintWriter err) {
    CommandLine command = misuse.getCommandLine();
    err.println("electsim: " + misuse.getMessage());
    if (command.getParent() == null) {
      command.usage(err);
    } else if (!UnmatchedArgumentException.printSuggestions(misuse, err)) {
      err.println("See \"" + command.getCommandSpec().qualifiedName() + " --help\".");
    }
    return BAD_INPUT;
  }

  private static int failed(Throwable fault, PrintWriter err) {
    if (fault instanceof BadInput) {
      err.println("electsim: " + fault.getMessage());
      return BAD_INPUT;
    }
    if (fault instanceof OutOfMemoryError) {
      err.println("electsim: out of memory; use fewer --threads, or set JAVA_OPTS=-Xmx8g");
      return FAULT;
    }
    Throwable cause = fault instanceof TrialCrash ? fault.getCause() : null;
    if (cause instanceof InvalidSetting) { // Some show only once a cluster runs.
      err.println("electsim: " + cause.getMessage());
      return BAD_INPUT;
    }
    err.println("electsim: internal fault: " + fault.getMessage());
    (cause == null ? fault : cause).printStackTrace(err);
    return FAULT;
  }

  static final class VersionLine implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"electsim " + Version.get()};
    }
  }
}

package electsim.scenarios.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import electsim.core.result.Trial;
import electsim.scenarios.Case;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A range of trials that have run and, if they are to be stored, their CSV rows. */
final class FinishedRange {
  private final long trials;
  private final @Nullable String prefix;
  private final StringBuilder trialRows = new StringBuilder();
  private final StringBuilder outageRows = new StringBuilder();

  FinishedRange(Case subject, long trials, @Nullable CsvLayout layout) {
    this.trials = trials;
    this.prefix = layout == null ? null : layout.prefix(subject);
  }

  void add(Trial trial) {
    if (prefix != null) {
      CsvLayout.appendTrial(trialRows, prefix, trial);
      CsvLayout.appendOutages(outageRows, prefix, trial);
    }
  }

  long trials() {
    return trials;
  }

  void writeTo(OutputStream trialsFile, OutputStream outagesFile) throws IOException {
    trialsFile.write(trialRows.toString().getBytes(UTF_8));
    outagesFile.write(outageRows.toString().getBytes(UTF_8));
  }
}

package electsim.scenarios.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import electsim.core.result.Trial;
import electsim.scenarios.Case;
import electsim.scenarios.stats.Tally;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A range of trials that have run: their tally and, if they are to be stored, their CSV rows. */
record FinishedRange(Tally tally, StringBuilder trialRows, StringBuilder outageRows)
    implements Serializable {

  /** Runs the trials. Without a prefix for the rows, it makes none. */
  static FinishedRange run(Case subject, LongStream numbers, @Nullable String prefix) {
    Shift shift = new Shift(subject);
    FinishedRange range =
        new FinishedRange(shift.tally(), new StringBuilder(), new StringBuilder());
    numbers.forEach(
        number -> {
          Trial trial = shift.run(number);
          if (prefix != null) {
            CsvLayout.appendTrial(range.trialRows, prefix, trial);
            CsvLayout.appendOutages(range.outageRows, prefix, trial);
          }
        });
    return range;
  }

  void writeTo(OutputStream trialsFile, OutputStream outagesFile) {
    try {
      trialsFile.write(trialRows.toString().getBytes(UTF_8));
      outagesFile.write(outageRows.toString().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

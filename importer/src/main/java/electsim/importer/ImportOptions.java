package electsim.importer;

import electsim.core.api.Release;
import electsim.importer.cluster.Address;
import electsim.importer.cluster.Server;
import electsim.importer.wrapping.Warnings;
import electsim.scenarios.input.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the user knows and the files do not say.
 *
 * @param sites where members stand, each as {@code HOST=NAME}
 * @param members the voters' hosts, in place of the files' list; empty to use that list
 * @param release the real system's version
 * @param system the name of the system to import, where the files describe several
 */
public record ImportOptions(
    List<String> sites, List<String> members, Optional<String> release, Optional<String> system) {
  public static final ImportOptions NONE =
      new ImportOptions(List.of(), List.of(), Optional.empty(), Optional.empty());

  Optional<Release> parsedRelease(Warnings warnings) {
    release
        .filter(text -> text.matches("v?[1-4](\\.[x*])?"))
        .ifPresent(
            text ->
                warnings.add(
                    "--release " + text + " names no minor version, so the latest is taken"));
    return release.map(
        text ->
            Release.parse(text)
                .orElseThrow(
                    () -> new BadInput("--release " + text + " is not a version like 3.4")));
  }

  List<Server> voters() {
    List<Server> voters = new ArrayList<>();
    for (String member : members) {
      Address address =
          Address.parse(member)
              .orElseThrow(() -> new BadInput("--members: \"" + member + "\" is not a host"));
      if (voters.stream().anyMatch(voter -> voter.name().equals(address.toString()))) {
        throw new BadInput("--members names " + address + " twice");
      }
      voters.add(
          Server.voter(
              voters.size() + 1, address.toString(), Optional.of(address), "given by --members"));
    }
    return voters;
  }
}

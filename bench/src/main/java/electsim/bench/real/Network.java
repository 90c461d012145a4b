package electsim.bench.real;

import java.util.List;

/** Where the servers run. */
interface Network {
  Network LOOPBACK =
      new Network() {
        @Override
        public String address(int id) {
          return "127.0.0.1";
        }

        @Override
        public List<String> beside(int id, List<String> command) {
          return command;
        }
      };

  String address(int id);

  /** The command that runs another on a server's host. */
  List<String> beside(int id, List<String> command);
}

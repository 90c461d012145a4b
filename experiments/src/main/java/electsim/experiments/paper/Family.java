package electsim.experiments.paper;

/** A system that the paper sets out to improve, with the labels that its scenarios use. */
enum Family {
  RAFT("Raft", "raft"),
  ZOOKEEPER("ZooKeeper", "zookeeper");

  final String title;

  /** With its default timeouts. */
  final String stock;

  /** The stock algorithm with the optimised one's effective timeouts. */
  final String fair;

  final String optimized;

  Family(String title, String type) {
    this.title = title;
    this.stock = type;
    this.fair = type + ", same timeouts";
    this.optimized = type + "-optimized";
  }

  /** The name of one of its shipped scenarios. */
  String scenario(String topic) {
    return "paper/" + stock + "-" + topic + ".json";
  }
}

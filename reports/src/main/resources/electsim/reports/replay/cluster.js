"use strict";

/** The cluster at the cursor: a ring with the messages in flight, and each node's state in words. */
class ClusterView {
  static RADIUS = 80;
  static MOST_IN_FLIGHT = 300;
  static MOST_WITH_CUTS = 12;

  constructor(element, { onPoint }) {
    this.onPoint = onPoint;
    const root = d3.select(element);
    this.status = root.select(".replay-status");
    this.list = root.select(".replay-nodes");
    [this.follows, this.cuts, this.flights, this.ring] = ["follows", "cuts", "flights", "ring"].map((name) =>
      root.select("svg").append("g").attr("class", `replay-${name}`),
    );
  }

  load(recording) {
    this.recording = recording;
    const { nodes } = recording;
    const radius = Math.max(1.5, Math.min(17, (2.5 * ClusterView.RADIUS) / nodes.length));
    this.ring.classed("replay-crowded", radius < 5);
    this.follows.attr("stroke-width", Math.min(2, 30 / nodes.length));

    this.circles = this.ring.html("").selectAll("g").data(nodes).join("g");
    this.circles.attr("transform", (node) => `translate(${this.#place(node.id)})`);
    this.circles.append("circle").attr("r", radius);
    this.circles.append("text").attr("font-size", radius * 0.85).text((node) => (radius > 8 ? node.id : ""));

    this.rows = this.list.html("").selectAll("li").data(nodes).join("li");
    this.rows.append("i").attr("class", "replay-role");
    this.rows.append("b").style("min-width", `${String(nodes.at(-1).id).length}ch`).text((node) => node.id);
    this.rows.append("span");
    this.rows.append("em");
    this.rows.on("pointerenter click", (_, node) => this.onPoint(recording.indexOf.get(node.id)));
  }

  /** Marks a node's row and its circle, and scrolls the list there if `reveal`. */
  point(lane, reveal) {
    for (const each of [this.rows, this.circles]) each.classed("replay-pointed", (_, index) => index === lane);
    const [list, row] = [this.list.node(), this.rows.nodes()[lane]];
    if (reveal && row) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }

  show(time, heartbeats) {
    const { recording } = this;
    const states = recording.nodes.map((_, index) => recording.stateAt(index, time));
    const role = (_, index) => states[index].role;
    this.circles.attr("data-role", role);
    this.rows.select("i").attr("data-role", role).attr("title", role);
    this.rows.select("span").text((_, index) => states[index].text);
    const seat = (node) => recording.seatAt(node.id, time);
    this.circles.attr("data-seat", seat);
    this.rows.select("em").text((node) => Spell.SEATS[seat(node)]);
    this.#showStatus(recording.leadersAt(time));
    this.#showLines(this.follows, states.filter((state) => state.role === "follower").map(({ node, leader }) => [node, leader]));
    this.#showLines(this.cuts, recording.nodes.length > ClusterView.MOST_WITH_CUTS ? [] : recording.cutsAt(time));
    this.#showFlights(time, heartbeats);
  }

  #showStatus(leaders) {
    const sentences = ["No leader is serving", `Node ${leaders?.[0]} is serving`];
    const text = leaders ? (sentences[leaders.length] ?? `Split brain: ${Spell.list(d3.sort(leaders))}`) : "Not recorded";
    this.status.text(text).classed("replay-alarm", leaders?.length !== 1);
  }

  #showLines(layer, pairs) {
    layer
      .selectAll("line")
      .data(pairs.map((ids) => ids.map((id) => this.#place(id))))
      .join("line")
      .attr("x1", ([from]) => from[0])
      .attr("y1", ([from]) => from[1])
      .attr("x2", ([, to]) => to[0])
      .attr("y2", ([, to]) => to[1]);
  }

  #showFlights(time, heartbeats) {
    const flying = this.recording.messages
      .filter((message) => message.at <= time && time < message.arrived && (heartbeats || !message.routine))
      .slice(0, ClusterView.MOST_IN_FLIGHT);
    const position = ({ node, to, at, arrived }) =>
      d3.interpolate(this.#place(node), this.#place(to))((time - at) / (arrived - at));
    this.flights
      .selectAll("circle")
      .data(flying)
      .join("circle")
      .attr("r", flying.length > 30 ? 1.2 : 3.5)
      .attr("data-kind", (message) => message.kind)
      .attr("transform", (message) => `translate(${position(message)})`);
  }

  #place(id) {
    const { nodes, indexOf } = this.recording;
    return d3.pointRadial((2 * Math.PI * indexOf.get(id)) / nodes.length, ClusterView.RADIUS);
  }
}

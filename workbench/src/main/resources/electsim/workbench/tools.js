import { byId, h, patch } from "./dom.js";

const RESTART_DOWN = "1s";

const TOOLS = {
  kill: ["Kill", "Click a node to kill its process. Its host lives, and resets its connections."],
  crash: ["Crash", "Click a node to crash its host. The others hear only silence."],
  pause: ["Pause", "Click a node to freeze its process."],
  restart: ["Restart", `Click a node that is down or paused to bring it back. A running one is shut down for ${RESTART_DOWN}.`],
  cut: ["Cut link", "Click the two nodes at the ends of the link."],
  split: ["Split", "Click the nodes of one side, then “Split off”."],
};

const isOfNetwork = ({ text }) => /^(cut|partition|slow-network) /.test(text);

/** Turns clicks on nodes into faults. */
export class Tools {
  tool = "kill";
  chosen = new Set();

  /** `inForce()` gives the faults that hold at the cursor. */
  constructor({ onFault, inForce }) {
    Object.assign(this, { onFault, inForce });
    const radios = Object.entries(TOOLS).map(([value, [name]]) =>
      h("label", { class: "button" }, h("input", { type: "radio", name: "tool", value, checked: value === this.tool, autocomplete: "off", onchange: () => this.#take(value) }), name),
    );
    byId("tools").append(...radios);
    byId("split").onclick = () => this.#strike({ type: "partition", groups: [d3.sort(this.chosen)] });
    byId("heal").onclick = () => (inForce().some(isOfNetwork) ? this.#strike({ type: "heal" }) : this.say("The network is whole at the cursor."));
    this.say();
  }

  /** Shows a button for each node, which has an id and a state. */
  show(nodes = this.nodes) {
    this.nodes = nodes;
    const chooses = this.tool === "cut" || this.tool === "split";
    const buttons = nodes.map(({ id, role }) => {
      const pressed = chooses && String(this.chosen.has(id));
      return h("button", { id: `node-${id}`, "data-role": role, "aria-label": `Node ${id}, ${role}`, "aria-pressed": pressed, onclick: () => this.use(id) }, String(id));
    });
    patch(byId("nodes"), buttons);
    const parts = nodes.filter(({ id }) => this.chosen.has(id)).length;
    Object.assign(byId("split"), { hidden: this.tool !== "split", disabled: parts === 0 || parts === nodes.length });
  }

  /** Says what has happened, or else what the tool does. */
  say(text = TOOLS[this.tool][1], kind = "") {
    Object.assign(byId("hint"), { textContent: text, className: kind });
  }

  use(id) {
    if (this.tool === "cut" || this.tool === "split") {
      if (!this.chosen.delete(id)) this.chosen.add(id);
      const [from, to] = this.chosen;
      if (this.tool === "cut" && to !== undefined) this.#strike({ type: "cut", from, to });
      this.show();
    } else if (this.tool === "restart") {
      this.#restart(id);
    } else {
      this.#strike({ type: this.tool, target: id });
    }
  }

  #restart(id) {
    if (this.inForce().some((fault) => !isOfNetwork(fault) && fault.nodes.includes(id))) {
      this.#strike({ type: "heal", target: id });
    } else if (this.nodes.some((node) => node.id === id && node.role === "down")) {
      this.say(`No fault keeps node ${id} down, so only a step of the procedure can start it.`);
    } else {
      this.#strike({ type: "shutdown", target: id, for: RESTART_DOWN });
    }
  }

  #take(tool) {
    this.tool = tool;
    this.chosen.clear();
    this.say();
    this.show();
  }

  #strike(fault) {
    this.chosen.clear();
    this.onFault(fault);
  }
}

"use strict";

/** A recorded trial, arranged to be drawn and to answer what held at an instant. */
class Recording {
  static byTime = d3.bisector((event) => event.at);

  /** Reads gzipped JSON from Base64. */
  static async decode(base64) {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Recording(await new Response(stream).json());
  }

  constructor(json) {
    Object.assign(this, json);
    this.indexOf = new Map(this.nodes.map((node, index) => [node.id, index]));
    this.states = this.nodes.map(() => []);
    this.messages = [];
    this.faults = new Map();
    this.servings = [];
    this.steps = [];
    const seated = (seat) => this.nodes.filter((node) => node.seat === seat).map((node) => node.id);
    this.memberships = [{ at: -Infinity, voters: seated("voter"), observers: seated("observer") }];
    this.drawLot = d3.randomLcg(1);
    let at = 0;
    this.events.forEach((event, index) => {
      event.at = at += event.after;
      this.#file(event, this.events[index - event.sentEventsAgo]);
    });
  }

  /** The time to draw. A trial may end on the event that matters most, so a margin gives its last states some width. */
  get extent() {
    return [this.from, this.to + Math.max(Timeline.NARROWEST_VIEW, this.cut ? 0 : (this.to - this.from) * 0.06)];
  }

  /** The outage to speak of first: the longest of a procedure, or else that nearest the focus. */
  firstOutage() {
    return this.subject === "procedure"
      ? d3.greatest(this.outages, (outage) => (outage.serving ?? Infinity) - outage.start)
      : d3.least(this.outages, (outage) => Math.abs(outage.start - this.focusFrom));
  }

  /** The fault or the step that an outage is put down to, if it was recorded. */
  causeOf({ fault, start }) {
    const named = [...this.faults.values(), ...this.steps].filter((span) => span.text === fault && span.from <= start);
    return d3.greatest(named, (span) => span.from);
  }

  #file(event, sending) {
    if (event.verb === "sends") {
      event.lot = this.drawLot();
      this.messages.push(event);
    } else if (sending) {
      event.message = sending;
      if (event.verb === "gets") sending.arrived = event.at;
      else sending.lost = true;
    } else if (event.role) {
      this.states[this.indexOf.get(event.node)].push(event);
    } else if (event.begins) {
      this.faults.set(event.begins, { from: event.at, to: Infinity, text: event.text, nodes: event.nodes });
    } else if (this.faults.has(event.ends)) {
      this.faults.get(event.ends).to = event.at;
    } else if (event.leaders) {
      this.servings.push(event);
    } else if (event.voters) {
      this.memberships.push(event);
    } else if (event.phase === "began") {
      this.steps.push({ from: event.at, to: Infinity, text: event.action, role: "step" });
    } else if (event.phase && this.steps.at(-1)?.to === Infinity) {
      const step = this.steps.at(-1);
      if (event.remark) Object.assign(step, { role: "refused", remark: event.remark });
      if (event.phase === "stuck") step.role = "stuck";
      if (event.phase !== "refused") step.to = event.at;
    }
  }

  /** Whether there is more to tell of the members than who they are. */
  get hasSeats() {
    return this.memberships.length > 1 || this.nodes.some((node) => node.seat === "spare");
  }

  /** Whether a node is a "voter", an "observer" or an "outsider", as the serving leader has it. */
  seatAt(id, time) {
    const { voters, observers } = Recording.#lastAt(this.memberships, time);
    return voters.includes(id) ? "voter" : observers.includes(id) ? "observer" : "outsider";
  }

  /** Each node's spans as an observer or an outsider. */
  seatSpans() {
    return this.nodes.flatMap(({ id }, lane) => {
      const spans = [];
      for (const { at } of this.memberships) {
        const role = this.seatAt(id, at);
        if (spans.at(-1)?.role === role) continue;
        if (spans.length) spans.at(-1).to = at;
        spans.push({ lane, role, from: at, to: Infinity, text: Spell.SEATS[role] });
      }
      return spans.filter((span) => span.role !== "voter");
    });
  }

  /** A node's state once all the events of an instant have happened. */
  stateAt(index, time) {
    const state = Recording.#lastAt(this.states[index], time) ?? { role: "down", text: "not started" };
    if (this.#isLeftOut("changes of role", time)) return { role: "unknown", text: "not recorded" };
    if (this.#isLeftOut("changes of state", time)) return { ...state, text: `${state.role}; details not recorded` };
    return state;
  }

  faultsAt(time) {
    return [...this.faults.values()].filter(({ from, to }) => from <= time && time < to);
  }

  /** The pairs of nodes between which a cut or a partition stands, going by texts such as "cut 1 -> 2" and "partition 1 2 | 3". */
  cutsAt(time) {
    return this.faultsAt(time).flatMap(({ text }) => {
      const sides = text.split(/ (?:\||<?->) /).map((side) => side.match(/\d+/g).map(Number));
      return sides.flatMap((side, index) => d3.cross(side, sides.slice(index + 1).flat()));
    });
  }

  /** The serving leaders, or undefined where that is left out. */
  leadersAt(time) {
    if (this.#isLeftOut("faults and outages", time)) return undefined;
    return Recording.#lastAt(this.servings, time)?.leaders ?? [];
  }

  /** Each node's spans of one role, with the spans of its states in that role. */
  roleSpans() {
    const gap = (kind) => this.gaps.find((each) => each.kind === kind);
    const [noRoles, noStates] = [gap("changes of role"), gap("changes of state")];
    return this.states.flatMap((states, lane) => {
      const spans = [];
      states.forEach(({ at: from, role, leader, text }, index) => {
        const to = states[index + 1]?.at ?? Infinity;
        if (spans.at(-1)?.role !== role || spans.at(-1).leader !== leader) {
          spans.push({ lane, from, role, leader, states: [] });
        }
        spans.at(-1).to = to;
        const isKnown = [noRoles, noStates].every((each) => !each || to <= each.from || from >= each.to);
        if (isKnown) spans.at(-1).states.push({ lane, from, to, role, text });
      });
      return noRoles ? [...spans, { ...noRoles, lane, role: "unknown", states: [] }] : spans;
    });
  }

  /** The phases of an outage, as far as it got. One that the old leader ended has no phases. */
  phases({ start, detected, elected, serving }) {
    const phases =
      serving !== undefined && elected === undefined
        ? [["outage", start, serving]]
        : [["detect", start, detected], ["vote", detected, elected], ["take office", elected, serving]];
    return phases
      .filter(([, from, to]) => from !== undefined && from !== to)
      .map(([role, from, to = Infinity]) => {
        const length = to === Infinity ? "(unfinished)" : Spell.duration(to - from);
        return { role, from, to, text: `${role} ${length}` };
      });
  }

  /** Spans of split brain, and the instants of other violations. */
  unsafeSpans() {
    return this.events
      .filter((event) => event.verb === "UNSAFE")
      .map((event) => {
        const next = event.leaders && this.servings[this.servings.indexOf(event) + 1];
        const to = event.leaders ? (next?.at ?? Infinity) : event.at;
        const ids = d3.sort(event.leaders ?? []);
        // However narrow its label, it names all the leaders or none.
        const shorter = ids.length ? [`split brain: ${Spell.list(ids)}`, `leaders ${ids.join(", ")}`, ids.join("+")] : undefined;
        return { role: "unsafe", from: event.at, to, text: event.text, shorter };
      });
  }

  #isLeftOut(kind, time) {
    return this.gaps.some((gap) => gap.kind === kind && gap.from <= time && time < gap.to);
  }

  static #lastAt(events, time) {
    return events[Recording.byTime.right(events, time) - 1];
  }
}

import { byId, options, patch, sentence } from "./dom.js";
import { Lane } from "./server.js";
import { Tools } from "./tools.js";

/** In pixels, so that the tools and all the lanes fit on one screen. */
const LONE_LANE = 48;
const PAIRED_LANE = 27;

/** The report's player, which shares its cursor and its view with the one beside it. */
class LivePlayer extends Player {
  constructor(root, play) {
    super(root);
    this.play = play;
  }

  get reach() {
    return this.play.reach;
  }

  show(recording) {
    super.show(recording);
    this.cluster.circles.on("click", (_, node) => this.play.tools.use(node.id));
    if (!this.listens) this.listen();
    this.listens = true;
  }

  seek(time) {
    super.seek(time);
    const { from, to, cut } = this.recording;
    if (this.time < from || this.time > to) this.cluster.status.text(cut || this.time < from ? "Not recorded" : `The trial ended at ${Spell.duration(to)}`);
    this.play.follow(this, (other) => other.seek(this.time));
  }

  onZoom() {
    super.onZoom();
    this.play.follow(this, (other) => other.timeline.show(this.timeline.view));
  }

  pause() {
    super.pause();
    this.play.follow(this, (other) => other.pause());
  }

  /** Any part of a trial that is cut to a window is fetched. */
  goTo(time) {
    if (this.recording.cut && (time < this.reach[0] || time > this.reach[1])) this.play.moveTo(time);
    else super.goTo(time);
  }
}

/** One trial in the player, or the same trial of two algorithms, with the tools that add a fault at the cursor. */
export class Play {
  element = byId("play");
  lane = new Lane("play");
  strikes = new Lane("strike");
  players = [...byId("players").children].map((root) => new LivePlayer(root, this));
  shown = [];
  tools = new Tools({ onFault: (fault) => this.#strike(fault), inForce: () => this.#faultsInForce() });

  constructor(session) {
    this.session = session;
    for (const id of ["where", "first", "second", "trial"]) byId(id).onchange = () => this.#pick();
    byId("lengthen").onclick = () => this.#change("lengthen", {}, "", () => delete this.stage.view);
    byId("earlier").onclick = () => this.moveTo(Math.max(0, this.reach[0]));
    byId("later").onclick = () => this.moveTo(this.reach[1]);
  }

  /** What outlives a reload: the `cases` by their places and their `names`, the `trial`, the `time` and the `view`. */
  get stage() {
    return this.session.kept.stage;
  }

  get #request() {
    return { text: this.session.text, cases: this.stage.cases, trial: this.stage.trial ?? 1 };
  }

  /** Opens a trial at its worst moment. */
  choose(cases, trial) {
    this.session.kept.stage = { cases, trial };
    this.asked = undefined;
  }

  /** Fetches the window around a time, and keeps the zoom. */
  moveTo(time) {
    const [from, to] = this.stage.view;
    Object.assign(this.stage, { time: Math.round(time), view: [time - (to - from) / 3, time + (2 * (to - from)) / 3] });
    this.asked = undefined;
    this.show();
  }

  stop() {
    this.lane.cancel();
    this.shown[0]?.pause();
    if (this.element.ariaBusy === "true") this.asked = undefined;
    this.element.ariaBusy = "false";
  }

  async show() {
    if (!this.session.isSound) return;
    this.#showPickers(this.session.checked.cases);
    const request = this.#request;
    if (this.asked === JSON.stringify(request)) return;
    const asked = (this.asked = JSON.stringify(request));
    this.element.ariaBusy = "true";
    this.shown[0]?.pause();
    try {
      const answer = await this.lane.ask("play", { ...request, around: this.stage.time });
      const recordings = answer && (await Promise.all(answer.replays.map(({ data }) => Recording.decode(data))));
      if (!recordings || asked !== this.asked) return;
      this.#present(recordings);
      this.tools.say(...(this.news ?? []));
    } catch (error) {
      this.asked = undefined;
      this.tools.say(sentence(error.message), "failed");
    }
    this.news = undefined;
    this.element.ariaBusy = "false";
  }

  /** Makes the other player do as one has done, and keeps the place for a reload. */
  follow(leader, action) {
    if (this.following || !this.shown.includes(leader)) return;
    this.following = true;
    this.shown.filter((player) => player !== leader).forEach(action);
    this.following = false;
    // What is still on show of an earlier choice must not say where the next one opens.
    if (this.element.ariaBusy !== "true" && this.presented === this.stage) this.#notePlace();
  }

  #notePlace() {
    const [{ recording, time, timeline }] = this.shown;
    Object.assign(this.stage, { time: Math.round(time), view: timeline.view });
    this.tools.show(recording.nodes.map(({ id }, index) => ({ id, role: recording.stateAt(index, time).role })));
  }

  /** Finds the cases again by their names, since an edit may have moved them. */
  #showPickers(cases) {
    const { stage } = this;
    const name = ({ label, where }) => JSON.stringify([label, where]);
    const found = (stage.cases ?? [0]).map((place, index) => {
      const named = cases.findIndex((each) => name(each) === stage.names?.[index]);
      return named >= 0 ? named : place;
    });
    const first = cases[found[0]] ? found[0] : 0;
    const { where } = cases[first];
    stage.cases = [first, ...found.slice(1).filter((place) => place !== first && cases[place]?.where === where)];
    stage.names = stage.cases.map((place) => name(cases[place]));

    const wheres = [...new Set(cases.map((each) => each.where))];
    const labels = cases.filter((each) => each.where === where).map(({ label }) => [label, label]);
    const [one, other = ""] = stage.cases.map((place) => cases[place].label);
    const fill = (id, pairs, chosen, hidden) => {
      patch(byId(id), options(pairs));
      byId(id).value = chosen;
      byId(id).parentElement.hidden = hidden;
    };
    fill("where", wheres.map((each) => [each, each]), where, wheres.length < 2);
    fill("first", labels, one, false);
    fill("second", [["", "nothing"], ...labels.filter(([label]) => label !== one)], other, labels.length < 2);
    byId("trial").value = stage.trial ?? 1;
  }

  #pick() {
    if (!this.session.isSound || !byId("trial").reportValidity()) return;
    const { cases } = this.session.checked;
    const where = byId("where").value;
    const place = (label) => cases.findIndex((each) => each.where === where && each.label === label);
    const first = Math.max(place(byId("first").value), cases.findIndex((each) => each.where === where));
    this.choose([first, place(byId("second").value)].filter((each) => each >= 0), byId("trial").valueAsNumber);
    this.show();
  }

  #present(recordings) {
    const { time, view } = this.stage;
    const isPair = recordings.length > 1;
    const union = (spans) => [d3.min(spans, ([from]) => from), d3.max(spans, ([, to]) => to)];
    this.reach = union(recordings.map(({ from, to }) => [from, to]));
    this.shown = [];
    this.element.classList.toggle("paired", isPair);
    this.players.forEach((player, index) => {
      player.root.hidden = !recordings[index];
      if (!recordings[index]) return;
      const { label } = this.session.checked.cases[this.stage.cases[index]];
      player.root.ariaLabel = `Replay of ${label}`;
      Object.assign(player.timeline, { sharedExtent: union(recordings.map((each) => each.extent)), tallestLane: isPair ? PAIRED_LANE : LONE_LANE });
      player.part("summary").dataset.label = label;
      player.show(recordings[index]);
    });
    this.shown = this.players.slice(0, recordings.length);
    const [first] = this.shown;
    first.home = { ...first.home, span: union(this.shown.map(({ home }) => home.span)) };
    const span = time === undefined ? first.home.span : !view ? this.reach : this.presented ? this.#withAftermath(view, time) : view;
    first.timeline.show(span);
    first.jump(time ?? first.time);
    this.#notePlace();
    this.presented = this.stage;
    byId("paging").hidden = !recordings.some(({ cut }) => cut);
  }

  /** A view that also holds what follows the cursor: the end of an outage that begins in view, and some time after. */
  #withAftermath([from, to], time) {
    const ends = this.shown.map(({ recording }) => recording.outages.find(({ start, serving }) => serving > time && start <= to)?.serving ?? time);
    const end = d3.max(ends);
    return [from, Math.max(to, end + 0.2 * (end - from))];
  }

  #faultsInForce() {
    return this.shown.flatMap(({ recording, time }) => recording.faultsAt(time));
  }

  #strike(fault) {
    if (!this.shown.length) return;
    this.shown[0].pause();
    const { time } = this.stage;
    // The player shows an instant once its events have happened, so the fault must come after those.
    const isTaken = this.shown.some(({ recording }) => recording.events.some(({ at }) => at === time));
    const at = isTaken ? time + 1 : time;
    const what = [fault.type, fault.target ?? fault.groups ?? fault.from, fault.to !== undefined && `to ${fault.to}`].filter((part) => part || part === 0).join(" ");
    this.#change("strike", { fault, at }, `Added “${what}” at ${Spell.millis(at)} ms.`, () => (this.stage.time = at));
  }

  /** Has the server change the scenario, and then shows the same trial of that. */
  #change(operation, request, news, onDone) {
    this.session.change(async () => {
      if (!this.session.isSound) return;
      this.element.ariaBusy = "true";
      try {
        const { text, cases, note } = await this.strikes.ask(operation, { ...this.#request, ...request });
        Object.assign(this.stage, { cases, names: undefined });
        onDone();
        this.asked = undefined;
        this.news = [`${news} ${note}`, "done"];
        this.session.write(text);
      } catch (error) {
        this.tools.say(sentence(error.message), "failed");
        this.element.ariaBusy = "false";
      }
    });
  }
}

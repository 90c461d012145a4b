import { byId, h, sentence, tell } from "./dom.js";
import { Lane } from "./server.js";

const LEADING_CHARTS = 2;

/** The windows in which a chart is too small for the lettering of its wide layout. */
const NARROW_CHARTS = "(max-width: 520px), (min-width: 1240px) and (max-width: 1500px)";

/** The report's answer, tables and charts, for the scenario as it stands. */
export class Compare {
  element = byId("compare");
  lane = new Lane("compare");

  constructor(session) {
    this.session = session;
    byId("pin").onclick = () => {
      session.kept.pinned = session.kept.pinned === null ? session.text : null;
      session.store();
      this.show();
    };
    byId("restore").onclick = () => session.change(() => session.write(session.kept.pinned));
  }

  /** What to run: a pin has nothing to be compared with until the scenario moves on. */
  get request() {
    const { text, pinned } = this.session.kept;
    return { text, pinned: pinned === text ? null : pinned };
  }

  stop() {
    this.lane.cancel();
    if (this.element.ariaBusy === "true") this.asked = undefined;
    this.element.ariaBusy = "false";
  }

  async show() {
    const { request } = this;
    this.#showPin();
    if (!this.session.isSound || this.asked === JSON.stringify(request)) return;
    this.asked = JSON.stringify(request);
    this.element.ariaBusy = "true";
    this.element.dataset.result = "old";
    byId("progress").value = 0;
    byId("facts").textContent = "Running…";
    tell(byId("compare-failure"), "");
    try {
      if (!(await this.lane.ask("compare", request, (answer) => this.#take(answer)))) return;
    } catch (error) {
      this.asked = undefined;
      if (this.element.dataset.result === "old") byId("facts").textContent = "No result";
      tell(byId("compare-failure"), sentence(error.message));
    }
    this.element.ariaBusy = "false";
  }

  #take({ percent, html, facts, rough }) {
    if (percent) byId("progress").value = percent;
    if (html === undefined) return;
    const answer = byId("answer");
    // The page keeps its height, and so its place, while the new charts are decoded.
    answer.style.minHeight = `${answer.offsetHeight}px`;
    // This is the report's own markup, in which the server has escaped every text.
    answer.innerHTML = html;
    linkFigures(answer);
    for (const source of answer.querySelectorAll("source")) source.media = NARROW_CHARTS;
    // The eye follows a change best in a picture, so the first row of charts goes above the tables.
    const leading = [...answer.querySelectorAll(".gallery figure")].slice(0, LEADING_CHARTS);
    byId("section-figures").before(h("div", { class: "gallery" }, leading));
    Promise.allSettled([...answer.querySelectorAll("img")].map((image) => image.decode())).then(() => (answer.style.minHeight = ""));
    byId("facts").textContent = rough ? `Rough, so far: ${facts}` : facts;
    this.element.dataset.result = rough ? "rough" : "full";
  }

  #showPin() {
    const { text, pinned } = this.session.kept;
    Object.assign(byId("pin"), { textContent: pinned === null ? "Pin this result" : "Unpin", disabled: pinned === null && !this.session.isSound });
    byId("restore").hidden = pinned === null || pinned === text;
    tell(byId("pinned"), pinned === null ? "" : pinned === text ? "Pinned. Now change something." : "“Before” is the pinned result.");
  }
}

import { byId, h, patch, tell } from "./dom.js";

const PAUSE_MILLIS = 300;

/** The scenario's text, with the line marked that is at fault or that a control has just changed. */
export class Editor {
  area = byId("text");
  lines = byId("lines");

  constructor(session) {
    this.session = session;
    this.area.value = session.text;
    this.area.oninput = () => {
      session.write(this.area.value, "typing");
      this.#number();
      clearTimeout(this.timer);
      this.timer = setTimeout(() => session.change(), PAUSE_MILLIS);
    };
    byId("problem").onclick = () => this.#goTo(session.checked.problem.line);
  }

  show({ text, problem }) {
    const [were, are] = [this.area.value.split("\n"), text.split("\n")];
    let changed = 0;
    if (this.area.value !== text) {
      // A line that only gained a comma is not the news.
      changed = are.findIndex((line, index) => line.replace(/,$/, "") !== were[index]?.replace(/,$/, "")) + 1;
      this.area.value = text;
    }
    this.#number(problem?.line || changed, problem?.line ? "faulty" : "changed");
    this.area.ariaInvalid = Boolean(problem);
    tell(byId("problem"), problem && `${problem.line ? `Line ${problem.line}: ` : ""}${problem.message}`);
    if (document.activeElement !== this.area && (problem?.line || changed)) this.#reveal(problem?.line || changed);
  }

  /** An unseen copy of the text lies under the field and wraps as that does, so each line has a box to number and to mark. */
  #number(marked, kind) {
    const lines = this.area.value.split("\n");
    patch(this.lines, lines.map((line, index) => h("div", { class: index + 1 === marked && kind }, line)));
  }

  #reveal(line) {
    const scroller = this.area.closest(".editor");
    scroller.scrollTop = this.lines.children[line - 1]?.offsetTop - scroller.clientHeight / 3;
  }

  #goTo(line) {
    const start = d3.sum(this.area.value.split("\n").slice(0, Math.max(0, line - 1)), (each) => each.length + 1);
    this.area.closest("details").open = true;
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(start, start);
    this.#reveal(line);
  }
}

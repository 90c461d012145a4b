import { byId, h, tell } from "./dom.js";
import { Lane } from "./server.js";

const OPTIONS = ["release", "system", "members", "sites"];

/** The dialog that begins anew, from a shipped scenario or from pasted configuration files. */
export class Start {
  dialog = byId("start");
  form = byId("paste");
  lane = new Lane("start");

  constructor(session, examples) {
    this.session = session;
    const groups = d3.groups(examples, ({ scenario }) => scenario.split("/")[0]).map(([folder, members], index) => {
      const buttons = members.map(({ scenario, name, description }) =>
        h("button", { "data-example": scenario, title: description, onclick: () => this.#open("example", { name: scenario }) }, name || scenario),
      );
      return h("details", { open: index === 0 }, h("summary", {}, folder), buttons);
    });
    byId("examples").append(...groups);

    const { files = [], ...chosen } = session.kept.pasted;
    (files.length ? files : [{}]).forEach((file) => this.#addFile(file));
    OPTIONS.forEach((name) => (this.form.elements[name].value = chosen[name] ?? ""));
    byId("open").onclick = () => this.dialog.showModal();
    byId("another").onclick = () => this.#addFile({}).querySelector("textarea").focus();
    byId("choose").onchange = ({ target }) => this.#take(target);
    this.form.oninput = () => this.#keep();
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.#open("import", this.#keep());
    };
  }

  #addFile({ name, text }) {
    const number = byId("files").children.length + 1;
    const remove = () => {
      box.remove();
      this.#keep();
      byId("another").focus();
    };
    const box = h(
      "div",
      { class: "file" },
      h("input", { value: name, placeholder: `file ${number}`, "aria-label": "The file's name", spellcheck: "false" }),
      h("button", { type: "button", class: "remove", "aria-label": "Remove this file", onclick: remove }, "×"),
      h("textarea", { wrap: "off", spellcheck: "false", "aria-label": "The file's text", placeholder: "tickTime=2000\nserver.1=zk1:2888:3888\n…" }, text),
    );
    byId("files").append(box);
    return box;
  }

  /** The browser reads the files that the user picks. The server gets only their text. */
  async #take(picker) {
    for (const box of [...byId("files").children]) if (!box.querySelector("textarea").value) box.remove();
    for (const file of picker.files) this.#addFile({ name: file.name, text: await file.text() });
    picker.value = "";
    this.#keep();
  }

  #keep() {
    const files = [...byId("files").children]
      .map((box, index) => ({ name: box.querySelector("input").value.trim() || `file ${index + 1}`, text: box.querySelector("textarea").value }))
      .filter(({ text }) => text.trim());
    this.session.kept.pasted = { files, ...Object.fromEntries(OPTIONS.map((name) => [name, this.form.elements[name].value])) };
    this.session.store();
    return this.session.kept.pasted;
  }

  async #open(operation, request) {
    try {
      const opened = await this.lane.ask(operation, request);
      if (!opened) return;
      tell(byId("start-failure"), "");
      this.dialog.close();
      this.session.change(() => {
        this.session.kept.stage = {};
        this.session.write(opened.text);
      });
    } catch (error) {
      tell(byId("start-failure"), error.message);
    }
  }
}

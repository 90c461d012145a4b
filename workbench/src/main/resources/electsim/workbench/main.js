import { Compare } from "./compare.js";
import { byId, h, save, sentence, tell } from "./dom.js";
import { Editor } from "./editor.js";
import { Form } from "./form.js";
import { Play } from "./play.js";
import { Lane } from "./server.js";
import { Session } from "./session.js";
import { Start } from "./start.js";

const MOST_WARNINGS = 5;

/** Beyond this width the controls stand beside the results, and need no tab. */
const wide = matchMedia("(min-width: 901px)");

const complain = (text) => tell(byId("trouble"), text && sentence(text));

const { text, schema, examples } = await new Lane("open").ask("open");
const session = new Session(text);
const form = new Form(byId("form"), schema, session);
const editor = new Editor(session);
const compare = new Compare(session);
const play = new Play(session);
new Start(session, examples);

/** Only what is on show is kept up to date, so that nothing else takes the machine's time. */
function showTab(wanted = session.kept.tab) {
  const tab = wanted === "setup" && wide.matches ? "compare" : wanted;
  document.body.dataset.tab = session.kept.tab = tab;
  for (const button of document.querySelectorAll(".tabs button")) button.ariaCurrent = button.dataset.tab === tab;
  const [active, idle] = tab === "play" ? [play, compare] : [compare, play];
  idle.stop();
  if (session.checked?.problem) active.stop();
  active.show();
}

function showChecked() {
  const { written, warnings, problem } = session.checked;
  const words = (key) => (typeof written?.[key] === "string" ? written[key] : "");
  if (written) {
    byId("title").textContent = words("name") || "Scenario";
    byId("description").textContent = words("description");
    document.title = `${byId("title").textContent}: electsim workbench`;
  }
  form.show(session.checked);
  editor.show(session.checked);
  complain("");
  tell(byId("stale"), problem && `This is out of date, because the scenario cannot run: ${problem.message}`);
  byId("warnings").replaceChildren(...warnings.slice(0, MOST_WARNINGS).map((warning) => h("li", {}, warning)));
  byId("undo").ariaDisabled = !session.kept.past.length;
  byId("redo").ariaDisabled = !session.kept.future.length;
  byId("save-report").disabled = Boolean(problem);
  showTab();
}

const reports = new Lane("report");

async function saveReport({ target: button }) {
  await session.settled;
  button.textContent = "Saving…";
  try {
    const onAnswer = ({ percent }) => percent && (button.textContent = `Saving… ${percent}%`);
    const answer = await reports.ask("report", compare.request, onAnswer);
    if (!answer) return;
    save("report.html", "text/html", answer.page);
  } catch (error) {
    complain(error.message);
  }
  button.textContent = "Save report";
}

session.addEventListener("checked", showChecked);
session.addEventListener("trouble", ({ detail }) => complain(detail));
wide.addEventListener("change", () => showTab());
for (const button of document.querySelectorAll(".tabs button")) button.onclick = () => showTab(button.dataset.tab);
byId("undo").onclick = () => session.undo();
byId("redo").onclick = () => session.redo();
byId("save-scenario").onclick = () => session.settled.then(() => save("scenario.json", "application/json", session.text));
byId("save-report").onclick = saveReport;

// An alert's link opens its trial in the player.
byId("answer").onclick = (event) => {
  const [, place, trial] = /^#play-(\d+)-(\d+)$/.exec(event.target.getAttribute("href")) ?? [];
  if (!trial) return;
  event.preventDefault();
  play.choose([Number(place)], Number(trial));
  showTab("play");
};

// A field in which one types has an undo of its own.
addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, input:not([type=radio], [type=range], [type=checkbox])");
  if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  if (event.shiftKey) session.redo();
  else session.undo();
});

showTab();
session.change().then(() => (document.body.inert = false));

const TAB = crypto.randomUUID();
const GONE = "The workbench does not answer. Is “electsim serve” still running? You can still save the scenario.";

/** A whole number too large for JavaScript, such as a seed, keeps its digits. */
const exactly = (_, value, { source } = {}) => (Math.abs(value) > Number.MAX_SAFE_INTEGER && source && JSON.rawJSON ? JSON.rawJSON(source) : value);

/** Requests of which only the latest matters. The server stops work on one that is replaced or cancelled. */
export class Lane {
  constructor(name) {
    this.name = `${TAB} ${name}`;
  }

  cancel() {
    this.current?.abort();
  }

  /** Gives the last answer, or undefined if the request was cancelled. Throws an Error that can be shown. */
  async ask(operation, request = {}, onAnswer = () => {}) {
    this.cancel();
    const { signal } = (this.current = new AbortController());
    let last;
    try {
      const response = await fetch(operation, { method: "POST", body: JSON.stringify({ ...request, lane: this.name }), signal });
      if (!response.ok) throw new Error(await response.text());
      for await (const line of lines(response.body)) {
        signal.throwIfAborted();
        last = JSON.parse(line, exactly);
        if (last.failure) throw new Error(last.failure.message);
        onAnswer(last);
      }
      return signal.aborted ? undefined : last;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error instanceof TypeError ? new Error(GONE, { cause: error }) : error;
    }
  }
}

async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const whole = (rest + chunk.value).split("\n");
    rest = whole.pop();
    yield* whole.filter(Boolean);
  }
}

"use strict";

/** The sentences above a replay. */
const Captions = {
  /** What became of the procedure, if there is one, and of one outage. */
  summary(recording, outage) {
    return [Captions.procedure(recording), Captions.outage(recording, outage)].filter(Boolean).join(" ");
  },

  /** The first that the replay opens on, if it is about one. */
  violation(recording) {
    const unsafe = recording.unsafeSpans().filter((span) => span.from >= recording.focusFrom);
    if (recording.subject !== "violation" || !unsafe.length) return "";
    const first = unsafe.filter((span) => span.from === unsafe[0].from).map((span) => span.text);
    return `At ${Spell.millis(unsafe[0].from)} ms, ${first.reverse().join(", and ")}.`;
  },

  procedure({ subject, steps }) {
    const last = steps.at(-1);
    if (last?.role === "stuck") return `The procedure is stuck at “${last.text}”: ${last.remark}.`;
    if (subject !== "procedure" || !last) return "";
    return last.to === Infinity
      ? `The trial ended during “${last.text}”.`
      : `The procedure took ${Spell.duration(last.to - steps[0].from)}.`;
  },

  outage(recording, outage) {
    const { outageCount } = recording;
    if (!outage) return outageCount ? `The trial has ${Spell.count(outageCount, "outage")}, outside this window.` : "A leader was serving throughout.";
    const cause = Captions.cause(recording, outage);
    const others = outageCount > 1 ? ` This is outage ${d3.format(",")(outage.number)} of ${d3.format(",")(outageCount)}.` : "";
    if (outage.serving === undefined) return `${cause}, no leader served again before the trial ended.${others}`;
    const length = `${cause}, no leader served for ${Spell.duration(outage.serving - outage.start)}`;
    if (outage.elected === undefined) return `${length}, until node ${outage.winner} carried on.${others}`;
    const parts = recording.phases(outage).map(({ role, from, to }) => `${Spell.duration(to - from)} to ${role}`);
    const phases = parts.length ? `: ${Spell.list(parts)}` : "";
    return `${length}${phases}. Node ${outage.winner} won in ${Spell.count(outage.rounds, "round")}.${others}`;
  },

  cause(recording, outage) {
    if (!outage.fault) return `From ${outage.start ? Spell.duration(outage.start) : "the start"}`;
    const cause = recording.causeOf(outage);
    if (!cause) return `After “${outage.fault}”, which was over before this window`;
    const lead = outage.start - cause.from;
    const isAtOnce = lead <= (Math.min(outage.serving ?? Infinity, recording.to) - outage.start) / 10;
    return `After “${outage.fault}”${isAtOnce ? "" : `, which began ${Spell.duration(lead)} earlier`}`;
  },

  /** What the replay leaves out. */
  notice({ cut, cap, from, to, subject, gaps }) {
    const between = (first, last) => `from ${Spell.millis(first)} to ${Spell.millis(last)} ms`;
    const omissions = gaps.map((gap) => `${d3.format(",")(gap.count)} ${gap.kind} ${between(Math.max(from, gap.from), gap.to)}`);
    const around = subject === "span" ? "" : ` around the ${subject},`;
    return [
      cap && `The trial stopped early, at ${cap}.`,
      cut && `The trace is cut to a window${around} ${between(from, to)}.`,
      gaps.length && `Left out, under the hatched strip: ${omissions.join("; ")}.`,
      (cut || gaps.length) && "“electsim trace” prints all of it.",
    ]
      .filter(Boolean)
      .join(" ");
  },
};

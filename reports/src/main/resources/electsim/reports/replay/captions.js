"use strict";

/** The sentences above a replay. */
const Captions = {
  /** What happened. */
  summary(recording) {
    const { outage, outageCount } = recording;
    const unsafe = recording.unsafeSpans().filter((span) => span.from >= recording.focusFrom);
    if (recording.subject === "violation" && unsafe.length) {
      const first = unsafe.filter((span) => span.from === unsafe[0].from).map((span) => span.text);
      return `At ${Spell.millis(unsafe[0].from)} ms, ${first.reverse().join(", and ")}.`;
    }
    if (!outage) return outageCount ? "" : "A leader was serving throughout.";
    const cause = outage.fault ? `After “${outage.fault}”` : `From ${outage.start ? Spell.duration(outage.start) : "the start"}`;
    const others = outageCount > 1 ? ` The trial has ${Spell.count(outageCount, "outage")}.` : "";
    if (outage.serving === undefined) return `${cause}, no leader served again before the trial ended.${others}`;
    const length = `${cause}, no leader served for ${Spell.duration(outage.serving - outage.start)}`;
    if (outage.elected === undefined) return `${length}, until node ${outage.winner} carried on.${others}`;
    const parts = recording.phases(outage).map(({ role, from, to }) => `${Spell.duration(to - from)} to ${role}`);
    const phases = parts.length ? `: ${new Intl.ListFormat("en-GB").format(parts)}` : "";
    return `${length}${phases}. Node ${outage.winner} won in ${Spell.count(outage.rounds, "round")}.${others}`;
  },

  /** What the replay leaves out. */
  notice({ cut, capped, from, to, subject, gaps }) {
    const between = (first, last) => `from ${Spell.millis(first)} to ${Spell.millis(last)} ms`;
    const omissions = gaps.map((gap) => `${d3.format(",")(gap.count)} ${gap.kind} ${between(gap.from, gap.to)}`);
    const around = subject === "span" ? "" : ` around the ${subject},`;
    return [
      capped && "The trial stopped at the cap on events.",
      cut && `The trace is cut to a window${around} ${between(from, to)}.`,
      gaps.length && `Left out, under the hatched strip: ${omissions.join("; ")}.`,
      (cut || gaps.length) && "“electsim trace” prints all of it.",
    ]
      .filter(Boolean)
      .join(" ");
  },
};

"use strict";

/** The rows above the lanes. Spans that overlap get a row each, so that none hides another. */
const Strips = {
  MOST_FAULT_ROWS: 6,

  /** Each row has a name, a kind and its spans. */
  of(recording) {
    const row = (kind, spans, index = 0) => ({ name: index ? "" : kind, kind, spans });
    const outages = recording.outages.map((outage) => ({
      role: "brief",
      from: outage.start,
      to: outage.serving ?? Infinity,
      text: `outage ${outage.number}`,
      parts: recording.phases(outage),
    }));
    const steps = recording.steps.map((step) =>
      step.remark ? { ...step, text: `${step.text}: ${step.remark}`, shorter: [step.text] } : step,
    );
    const unsafe = recording.unsafeSpans();
    const faults = Strips.stack([...recording.faults.values()]);
    return [
      ...(steps.length ? [row("step", steps)] : []),
      ...faults.map((spans, index) => row("fault", spans, index)),
      row("outage", outages),
      // The instant of a lost write must not cut the label of the split brain that it falls in.
      ...(unsafe.length ? [row("unsafe", d3.sort(unsafe, (span) => span.to > span.from))] : []),
    ];
  },

  /** Puts each fault in the first row that is free. The last row counts those for which none is. */
  stack(faults) {
    const rows = [];
    const crowd = [];
    for (const fault of d3.sort(faults, (each) => each.from)) {
      const free = rows.find((row) => row.at(-1).to <= fault.from);
      if (free) free.push(fault);
      else if (rows.length < Strips.MOST_FAULT_ROWS) rows.push([fault]);
      else if (crowd.at(-1)?.to > fault.from) crowd.push(Strips.join(crowd.pop(), fault));
      else crowd.push({ ...fault, count: 1 });
    }
    return crowd.length ? [...rows, crowd] : rows;
  },

  join({ from, to, count }, fault) {
    return { from, to: Math.max(to, fault.to), count: count + 1, text: `${count + 1} more faults, named in the list of events`, shorter: [`${count + 1} more`] };
  },
};

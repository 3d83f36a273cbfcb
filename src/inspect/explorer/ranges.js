// A function's live ranges, as bars beside its instructions. Values whose ranges are far apart share a column.
const ROW = 19, COLUMN = 16;

/** For each value, the runs of rows in which it is live, and the rows that define and use it. */
function liveRanges({ blocks, values }) {
  const ranges = values.map((value) => ({ value, runs: [], definitions: [], uses: [] }));
  let top = 0;
  for (const block of blocks) {
    const bottom = top + 1 + block.instructions.length;
    const runs = new Map(block.liveIn.map((value) => [value, [top, top + 0.5]]));
    block.instructions.forEach(({ defined, used }, index) => {
      const row = top + 1.5 + index;
      for (const value of used.filter((each) => runs.has(each))) {
        ranges[value].uses.push(row);
        runs.get(value)[1] = row;
      }
      for (const value of defined) {
        ranges[value].definitions.push(row);
        runs.set(value, [row, row]);
      }
    });
    for (const value of block.liveOut) runs.set(value, [runs.get(value)?.[0] ?? top, bottom]);
    for (const [value, run] of runs) {
      const last = ranges[value].runs.at(-1);
      if (last?.[1] === run[0]) last[1] = run[1];
      else ranges[value].runs.push(run);
    }
    top = bottom;
  }
  return { rows: top, ranges: ranges.filter(({ runs }) => runs.length).sort((a, b) => a.runs[0][0] - b.runs[0][0]) };
}

function rangeElement({ value, runs, definitions, uses }, column) {
  const x = (column + 0.5) * COLUMN;
  const bars = runs.map(([from, to]) =>
    draw("rect", { x: x - 5, y: from * ROW - 4, width: 10, height: (to - from) * ROW + 8, rx: 5, style: `fill: ${colourOf(value)}` }));
  const dots = (rows, kind) => rows.map((row) => draw("circle", { cx: x, cy: row * ROW, r: 2.5, class: kind }));
  return valueGroup("range", value, [...bars, ...dots(uses, "use"), ...dots(definitions, "definition")]);
}

function liveRangeView(subject) {
  const { rows, ranges } = liveRanges(subject);
  const columnEnds = [];
  const bars = ranges.map((range) => {
    const free = columnEnds.findIndex((end) => end < range.runs[0][0]);
    const column = free < 0 ? columnEnds.length : free;
    columnEnds[column] = range.runs.at(-1)[1];
    return rangeElement(range, column);
  });
  const captionLeft = (columnEnds.length + 1) * COLUMN;
  const captions = subject.blocks
    .flatMap((block) => [[], ...block.instructions.map(({ defined }) => defined)])
    .map((defined, row) => [row, defined.map((value) => `${subject.values[value].name} in ${placeOf(subject.values[value])}`)])
    .filter(([, texts]) => texts.length)
    .map(([row, texts]) => draw("text", { x: captionLeft, y: (row + 0.7) * ROW, fill: "var(--faint)" }, [texts.join("; ")]));
  const picture = draw("svg", { width: captionLeft + 200, height: rows * ROW }, [...bars, ...captions]);
  return {
    elements: [make("div", { class: "ranges" }, [make("div", {}, subject.blocks.flatMap(blockLines)), picture])],
    summary: "● defined, ○ used; coloured by register; dashed if spilled",
  };
}

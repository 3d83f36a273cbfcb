// A stage as text: a folding section for each function, and on request what the last pass changed.

/** A line without the numbers of its variables and labels, which shift whenever a pass adds or removes one. */
const gist = (line) => line && (line.gist ??= line.text.replace(/(?<=[A-Za-z_]\w*)\.\d+|(?<=\bb)\d+\b/g, ""));
const alike = (one, other) => gist(one) === gist(other);

/** The edit from one list of lines to another, by longest common subsequence, as [kind, line] pairs. */
function difference(before, after) {
  const tagged = (kind, run) => run.map((line) => [kind, line]);
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && alike(before[head], after[head])) head++;
  while (head + tail < shorter && alike(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  const [old, now] = [before, after].map((run) => run.slice(head, run.length - tail));
  const middle = old.length * now.length > 2e7 ? [...tagged("removed", old), ...tagged("added", now)] : align(old, now);
  return [...tagged("", after.slice(0, head)), ...middle, ...tagged("", after.slice(after.length - tail))];
}

function align(old, now) {
  const common = Array.from({ length: old.length + 1 }, () => new Uint16Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i--)
    for (let j = now.length - 1; j >= 0; j--)
      common[i][j] = alike(old[i], now[j]) ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
  const edit = [];
  for (let i = 0, j = 0; i < old.length || j < now.length; ) {
    if (alike(old[i], now[j])) {
      edit.push(["", now[j++]]);
      i++;
    } else if (j === now.length || (i < old.length && common[i + 1][j] >= common[i][j + 1])) {
      edit.push(["removed", old[i++]]);
    } else {
      edit.push(["added", now[j++]]);
    }
  }
  return edit;
}

/** Pairs sections by title, as [before, after]; either may be missing. Those that are the same are left out. */
function changedSections(previous, step) {
  const unpaired = new Map();
  for (const section of previous.sections) unpaired.set(section.title, [...(unpaired.get(section.title) ?? []), section]);
  const pairs = step.sections.map((section) => [unpaired.get(section.title)?.shift(), section]);
  const gone = [...unpaired.values()].flat().map((section) => [section, undefined]);
  const textOf = (section) => section?.lines.map(gist).join("\n");
  return [...pairs, ...gone].filter(([before, after]) => before !== after && textOf(before) !== textOf(after));
}

/** Its lines are made only when it is opened. */
function sectionElement(section, edit, isOpen) {
  const element = make("details", {}, [make("summary", {}, [section.title || "declarations"])]);
  element.section = section;
  element.fill = () => {
    if (element.children.length === 1) element.append(make("div", {}, edit().map(([kind, line]) => lineElement(line, kind))));
  };
  element.open = isOpen;
  if (isOpen) element.fill();
  return element;
}

const OPEN_LINES = 1500; // sections after this many lines start folded, which keeps a large program quick

/** Shows `step`, or with `previous` how they differ. Returns the elements and a summary. */
function listingView(step, previous, showsLibrary) {
  const pairs = previous ? changedSections(previous, step) : step.sections.map((section) => [section, section]);
  const isLinked = step.sections.some((section) => !section.isLibrary);
  const shown = pairs.filter((pair) => showsLibrary || !isLinked || pair.some((section) => section?.isLibrary === false));
  let room = OPEN_LINES;
  const elements = shown.map(([before, after]) => {
    const section = after ?? before;
    const isOpen = room > 0 && (!section.isLibrary || !isLinked);
    if (isOpen) room -= section.lines.length;
    return sectionElement(section, () => difference(before?.lines ?? [], after?.lines ?? []), isOpen);
  });
  if (shown.length === 0) elements.push(note(previous ? "This pass changed nothing in your code." : "Nothing here."));
  const size = step.sections.reduce((sum, section) => sum + section.lines.length, 0);
  const hidden = pairs.length - shown.length;
  return {
    elements: [make("div", { class: previous ? "differences" : "" }, elements)],
    summary: `${size} lines` + (hidden ? `, ${hidden} sections hidden` : ""),
  };
}

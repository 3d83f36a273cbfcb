// The page's data (see page_data.cpp), and what every view needs.
const data = JSON.parse(document.getElementById("data").textContent);
const lines = data.lines.map(([text, begin, end]) => ({ text, begin, end }));
const byId = (id) => document.getElementById(id);

/** Makes an element. Children that are strings become text, never markup. */
function make(tag, attributes = {}, children = [], namespace = document.documentElement.namespaceURI) {
  const element = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) element.append(child);
  return element;
}
const draw = (tag, attributes, children) => make(tag, attributes, children, "http://www.w3.org/2000/svg");
const note = (text) => make("p", { class: "note" }, [text]);

/** Ties an element to the source that it came from, so that each can light up the other. */
function linked(element, span) {
  if (span?.begin) {
    element.span = span;
    element.classList.add("linked");
  }
  return element;
}
function lineElement(line, kind = "") {
  const isComment = /^\s*(#|\/\/)/.test(line.text);
  return linked(make("div", { class: `line ${kind} ${isComment ? "aside" : ""}` }, [line.text]), line);
}

const contains = (outer, inner) => outer.begin <= inner.begin && inner.end <= outer.end;

const sections = data.sections.map(([title, numbers]) => {
  const own = numbers.map((number) => lines[number]);
  return { title, lines: own, isLibrary: !own.some((line) => line.begin) };
});
const steps = data.steps.map((step) => ({ ...step, sections: step.sections.map((number) => sections[number]) }));

const functions = data.functions.map((raw) => {
  const values = raw.values.map(([name, register, slot]) => ({ name, register, slot }));
  const blocks = raw.blocks.map((block) => ({
    ...block,
    instructions: block.instructions.map(([line, defined, used]) => ({ line: lines[line], defined, used })),
  }));
  const instructions = blocks.flatMap((block) => block.instructions);
  for (const { line, defined } of instructions) for (const value of defined) values[value].origin = line;
  const spans = instructions.map(({ line }) => line).filter((line) => line.begin);
  const name = lines[raw.name];
  return { ...raw, name, values, blocks, spans, isLibrary: !name.begin && spans.length === 0 };
});

const registers = [...new Set(functions.flatMap((f) => f.values.map((value) => value.register)))].sort();

/** Steps of the golden angle keep any number of hues well apart. */
const colourOf = ({ register }) =>
  register ? `hsl(${(registers.indexOf(register) * 137.5) % 360} 65% var(--shade))` : "var(--panel)";
const placeOf = ({ register, slot }) => [register, slot >= 0 && `slot ${slot}`].filter(Boolean).join(", ");

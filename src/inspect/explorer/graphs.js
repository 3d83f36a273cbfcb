// A function's control-flow graph and interference graph, drawn where Graphviz placed them (see layout.cpp).
const PIXELS_PER_INCH = 72;

/** Reads Graphviz's plain format, in which y points up. */
function readLayout(text) {
  const rows = text.trim().split("\n").map((row) => row.split(" "));
  const pixels = (words) => words.map((word) => word * PIXELS_PER_INCH);
  const [width, height] = pixels(rows[0].slice(2));
  const nodes = new Map();
  const edges = [];
  for (const [kind, ...words] of rows) {
    if (kind === "node") {
      const [x, y, w, h] = pixels(words.slice(1, 5));
      nodes.set(Number(words[0]), { x, y: height - y, width: w, height: h });
    } else if (kind === "edge") {
      const [from, to, count] = words.map(Number);
      const numbers = pixels(words.slice(3, 3 + 2 * count));
      edges.push({ from, to, points: Array.from({ length: count }, (_, i) => `${numbers[2 * i]},${height - numbers[2 * i + 1]}`) });
    }
  }
  return { width, height, nodes, edges };
}

const canvas = ({ width, height }, children) =>
  draw("svg", { width, height, viewBox: `0 0 ${width} ${height}`, class: "graph" }, children);
const boxOf = ({ x, y, width, height }) => ({ x: x - width / 2, y: y - height / 2, width, height });

function withoutLayout() {
  const hasGraphviz = functions.some((each) => each.valueLayout);
  const reason = hasGraphviz
    ? "This function, or the program, has too many blocks to draw. mincc --emit cfg --only NAME prints a graph."
    : "Graphviz was not installed when this page was made, so it has no graphs.";
  return { elements: [note(reason)], summary: "" };
}

function blockLines(block, label) {
  const heading = make("div", { class: "line label" }, [`L${label}:`]);
  return [heading, ...block.instructions.map(({ line }) => lineElement(line))];
}

function controlFlowView({ blocks, flowLayout }) {
  if (!flowLayout) return withoutLayout();
  const layout = readLayout(flowLayout);
  const arrow = draw(
    "marker",
    { id: "arrow", markerUnits: "userSpaceOnUse", markerWidth: 10, markerHeight: 8, refY: 4, orient: "auto" },
    [draw("path", { d: "M0,0 L10,4 L0,8 z", fill: "var(--faint)" })],
  );
  const edges = layout.edges.map(({ from, to, points: [first, ...rest] }) =>
    draw("path", { class: to <= from ? "edge back" : "edge", d: `M${first} C${rest.join(" ")}`, "marker-end": "url(#arrow)" }));
  const nodes = [...layout.nodes].map(([label, node]) =>
    draw("foreignObject", boxOf(node), [make("div", { class: "block" }, blockLines(blocks[label], label))]));
  return { elements: [canvas(layout, [arrow, ...edges, ...nodes])], summary: `${blocks.length} blocks; coloured edges go back` };
}

/** The shapes that stand for a value, coloured by its register and tied to the source that defines it. */
function valueGroup(kind, value, children) {
  const attributes = { class: value.slot >= 0 ? `${kind} spilled` : kind };
  return linked(draw("g", attributes, [draw("title", {}, [`${value.name}: ${placeOf(value)}`]), ...children]), value.origin);
}

function interferenceView({ values, valueLayout, interferences }) {
  if (!valueLayout) return withoutLayout();
  const layout = readLayout(valueLayout);
  const edges = interferences.map((ends) => {
    const [a, b] = ends.map((value) => layout.nodes.get(value));
    return draw("line", { class: "conflict", x1: a.x, y1: a.y, x2: b.x, y2: b.y });
  });
  const nodes = [...layout.nodes].map(([number, node]) => {
    const value = values[number];
    const element = valueGroup("value", value, [
      draw("rect", { ...boxOf(node), rx: 10, style: `fill: ${colourOf(value)}` }),
      draw("text", { x: node.x, y: node.y - 3, "font-weight": "bold" }, [value.name.replace(/^(.{9}).{2,}/, "$1…")]),
      draw("text", { x: node.x, y: node.y + 11 }, [placeOf(value).replace(", slot ", "+s")]),
    ]);
    const showNeighbours = (on) =>
      edges.forEach((edge, index) => edge.classList.toggle("near", on && interferences[index].includes(number)));
    element.addEventListener("pointerenter", () => showNeighbours(true));
    element.addEventListener("pointerleave", () => showNeighbours(false));
    return element;
  });
  const spilled = values.filter((value) => value.slot >= 0).length;
  const part = nodes.length < values.length ? `the ${nodes.length} most constrained of ` : "";
  return {
    elements: [canvas(layout, [...edges, ...nodes])],
    summary: `${part}${values.length} values, coloured by register; ${spilled} spilled (dashed)`,
  };
}

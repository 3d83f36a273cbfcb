// The source pane. Its text is cut wherever an expression starts or ends, so any span is a run of pieces.
const remarks = data.remarks.map((number) => lines[number]);
/** In order of their starts, outer ones first. Their text is their type. */
const expressions = data.types.map((number) => lines[number]).sort((a, b) => a.begin - b.begin || b.end - a.end);
const pieces = [];

const KEYWORDS =
  "and|as|assert|begin|do|done|downto|else|end|exception|external|for|fun|function|functor|if|in|include|lazy|" +
  "let|match|module|mutable|of|open|rec|sig|struct|then|to|try|type|val|when|while|with";
const TOKEN = new RegExp(
  String.raw`(?<comment>\(\*[^]*?\*\))|(?<literal>"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\.[0-9a-fx]*)'|\d[\w.]*)` +
    String.raw`|(?<keyword>(?:${KEYWORDS})(?![\w']))|[\w']+`, "g");

function colourByOffset(bytes) {
  const colours = new Array(bytes.length).fill("");
  for (const token of bytes.matchAll(TOKEN)) {
    const colour = Object.keys(token.groups).find((name) => token.groups[name]) ?? "";
    colours.fill(colour, token.index, token.index + token[0].length);
  }
  return colours;
}

/** Course programs often have comments in an older Japanese encoding. */
function decoderFor(raw) {
  const decoders = ["utf-8", "euc-jp", "shift_jis", "latin1"].map((encoding) => new TextDecoder(encoding));
  return decoders.find((decoder) => !decoder.decode(raw).includes("\ufffd"));
}

function fileElements({ path, start, bytes }, cuts) {
  const raw = Uint8Array.from(bytes, (character) => character.charCodeAt(0));
  const decoder = decoderFor(raw);
  const colours = colourByOffset(bytes);
  const elements = [make("h2", {}, [path])];
  let offset = 0;
  for (const text of bytes.split("\n")) {
    const row = make("div", { class: "line", "data-number": elements.length });
    const end = offset + text.replace(/\r$/, "").length;
    for (let from = offset, to = offset + 1; from < end; to++) {
      if (to < end && !cuts.has(start + to) && colours[to] === colours[from]) continue;
      const piece = make("span", { class: colours[from] }, [decoder.decode(raw.subarray(from, to))]);
      piece.place = { begin: start + from, end: start + to };
      pieces.push(row.appendChild(piece));
      from = to;
    }
    elements.push(row);
    offset += text.length + 1;
  }
  return elements;
}

/** The index of the first piece that ends after `position`. */
function pieceAt(position) {
  let [low, high] = [0, pieces.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (pieces[middle].place.end > position) high = middle;
    else low = middle + 1;
  }
  return low;
}

const piecesOf = (span) => pieces.slice(pieceAt(span.begin), pieceAt(span.end));

/** The expressions that hold `span`, innermost first. */
const enclosing = (span) => expressions.filter((expression) => contains(expression, span)).reverse();

function showSource() {
  const cuts = new Set(lines.flatMap((line) => [line.begin, line.end]));
  byId("source").append(make("div", {}, data.files.flatMap((file) => fileElements(file, cuts))));
  for (const remark of remarks) {
    const row = pieces[pieceAt(remark.begin)]?.parentElement;
    row?.classList.add("remarked");
    row?.setAttribute("title", [row.title, remark.text].filter(Boolean).join("\n"));
  }
}

/** The expression that an arrow key leads to: along the text, or to the line above or below. */
function neighbour(span, key) {
  const starts = expressions.filter((expression, index) => expression.begin !== expressions[index + 1]?.begin);
  if (!span) return starts[0];
  const rowOf = (each) => pieces[pieceAt(each.begin)]?.parentElement;
  const isForward = key === "ArrowRight" || key === "ArrowDown";
  const isVertical = key === "ArrowUp" || key === "ArrowDown";
  const beyond = isForward
    ? starts.filter((each) => each.begin > span.begin)
    : starts.filter((each) => each.begin < span.begin).reverse();
  return beyond.find((each) => !isVertical || rowOf(each) !== rowOf(span)) ?? span;
}

// The controls, and the link between the source and whatever is shown beside it.
const FUNCTION_VIEWS = { "control flow": controlFlowView, "live ranges": liveRangeView, interference: interferenceView };
const views = [...new Set(steps.map((step) => step.stage)), ...Object.keys(FUNCTION_VIEWS)];
const state = { view: "asm", step: steps.length - 1, subject: 0, kept: undefined };
const [source, view] = [byId("source"), byId("view")];

/** The pass before this one, if they can be compared. */
const stepBefore = (index) => (steps[index].pass && steps[index - 1]?.pass ? steps[index - 1] : undefined);
const changesSomething = (index) =>
  !stepBefore(index) || stepBefore(index).sections.length !== steps[index].sections.length ||
  steps[index].sections.some((section, at) => section !== stepBefore(index).sections[at]);

function render() {
  const functionView = FUNCTION_VIEWS[state.view];
  const showsLibrary = byId("library").checked;
  const { elements, summary } = functionView
    ? functionView(functions[state.subject])
    : listingView(steps[state.step], byId("changes").checked ? stepBefore(state.step) : undefined, showsLibrary);
  view.replaceChildren(...elements);
  view.querySelector(".graph")?.classList.toggle("fit", byId("fit").checked);
  view.scrollTo(0, 0);

  for (const tab of byId("tabs").children) tab.setAttribute("aria-pressed", tab.dataset.view === state.view);
  byId("summary").textContent = summary;
  byId("stepper").hidden = Boolean(functionView);
  byId("function").hidden = !functionView;
  byId("fitting").hidden = !view.querySelector(".graph");
  byId("step").value = state.step;
  byId("previous").disabled = state.step === 0;
  byId("next").disabled = state.step === steps.length - 1;
  byId("function").replaceChildren(...functions.flatMap((each, index) =>
    showsLibrary || !each.isLibrary || index === state.subject ? [new Option(each.name.text, index)] : []));
  byId("function").value = state.subject;
  light(state.kept, view);
}

function showView(name) {
  state.view = name;
  if (FUNCTION_VIEWS[name]) followFunction(state.kept);
  else state.step = steps.findLastIndex((step) => step.stage === name);
  render();
}

function showStep(index) {
  if (!steps[index]) return;
  Object.assign(state, { step: index, view: steps[index].stage });
  byId("changes").checked = true;
  render();
}

/** Goes to the next pass in `direction` that changed anything. */
function stepOn(direction) {
  let index = state.step + direction;
  while (steps[index] && !changesSomething(index)) index += direction;
  showStep(index);
}

/** `span`, or else the nearest expression around it that left something among `spans`. */
const survivor = (span, spans) => [span, ...enclosing(span)].find((outer) => spans.some((each) => contains(outer, each)));

/** Turns to a function that holds code from `span`, unless the present one does. */
function followFunction(span) {
  const origin = span && survivor(span, functions.flatMap((each) => each.spans));
  const holds = (each) => each.spans.some((inner) => contains(origin, inner));
  if (origin && !holds(functions[state.subject])) state.subject = functions.findIndex(holds);
}

function describe(span, isPart) {
  const type = enclosing(span).find((expression) => contains(span, expression))?.text;
  const text = piecesOf(span).slice(0, 60).map((piece) => piece.textContent).join("").replace(/\s+/g, " ");
  const notes = remarks.filter((remark) => remark.begin === span.begin).map((remark) => remark.text);
  if (isPart) notes.push("lit up as part of what surrounds it");
  const parts = [text.replace(/^(.{50}).{4,}/, "$1…"), ...(type ? [" : ", make("code", {}, [type])] : [])];
  byId("status").replaceChildren(...parts, ...notes.map((each) => ` — ${each}`));
}

/** Lights `span` in the source and what it became in the view, and brings it into sight in `pane`. */
function light(span, pane) {
  for (const element of document.querySelectorAll(".lit, .holds-lit")) element.classList.remove("lit", "holds-lit");
  if (!span) return;
  const folds = [...view.querySelectorAll("details")];
  const shown = () => [...view.querySelectorAll(".linked")];
  const origin = survivor(span, folds.length ? folds.flatMap((fold) => fold.section.lines) : shown().map((each) => each.span));
  const holders = origin ? folds.filter((fold) => fold.section.lines.some((line) => contains(origin, line))) : [];
  if (pane === view && holders.length) {
    holders[0].fill();
    holders[0].open = true;
  }
  for (const fold of holders) if (!fold.open) fold.firstChild.classList.add("holds-lit");
  const results = origin ? shown().filter((each) => contains(origin, each.span)) : [];
  const text = piecesOf(span);
  for (const element of [...text, ...results]) element.classList.add("lit");
  if (pane) reveal(pane === view ? results[0] : text[0], pane);
  describe(span, origin && origin !== span);
}

function reveal(element, pane) {
  const [box, frame] = [element?.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (box && (box.top < frame.top || box.bottom > frame.bottom)) pane.scrollBy(0, box.top - frame.top - frame.height / 3);
}

function keepInSource(span) {
  state.kept = span;
  const subject = state.subject;
  if (FUNCTION_VIEWS[state.view]) followFunction(span);
  if (subject === state.subject) light(span, view);
  else render();
  if (span) reveal(piecesOf(span)[0], source);
}

function keepInView(element) {
  view.querySelector(".cursor")?.classList.remove("cursor");
  element?.classList.add("cursor");
  state.kept = element?.span;
  light(state.kept, source);
  reveal(element, view);
}

function moveInView(key) {
  const rows = [...view.querySelectorAll(".linked")].filter((row) => !row.closest("details:not([open])"));
  const at = rows.indexOf(view.querySelector(".cursor") ?? view.querySelector(".linked.lit"));
  keepInView(rows[at + (key === "ArrowUp" ? -1 : 1)] ?? rows[at]);
}

const SHORTCUTS = {
  "[": () => stepOn(-1),
  "]": () => stepOn(1),
  ",": () => showView(views.at(views.indexOf(state.view) - 1)),
  ".": () => showView(views[(views.indexOf(state.view) + 1) % views.length]),
  c: () => byId("changes").click(),
  l: () => byId("library").click(),
  t: () => byId("theme").click(),
  w: () => state.kept && keepInSource(enclosing(state.kept).find((outer) => !contains(state.kept, outer)) ?? state.kept),
  Escape: () => keepInView(undefined),
};

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === source && event.key.startsWith("Arrow")) keepInSource(neighbour(state.kept, event.key));
  else if (event.target === view && ["ArrowUp", "ArrowDown"].includes(event.key)) moveInView(event.key);
  else if (SHORTCUTS[event.key]) SHORTCUTS[event.key]();
  else return;
  event.preventDefault();
}

function listen() {
  const inSource = ({ target }) => target.place && (enclosing(target.place)[0] ?? target.place);
  const inView = ({ target }) => target.closest(".linked");
  source.addEventListener("pointerover", (event) => light(inSource(event) ?? state.kept));
  source.addEventListener("click", (event) => keepInSource(inSource(event)));
  view.addEventListener("pointerover", (event) => light(inView(event)?.span ?? state.kept));
  view.addEventListener("click", (event) => event.target.closest("summary") || keepInView(inView(event)));
  view.addEventListener("toggle", ({ target }) => target.open && target.fill(), true);
  for (const pane of [source, view]) pane.addEventListener("pointerleave", () => light(state.kept));

  byId("tabs").addEventListener("click", ({ target }) => target.dataset.view && showView(target.dataset.view));
  byId("previous").addEventListener("click", () => stepOn(-1));
  byId("next").addEventListener("click", () => stepOn(1));
  byId("step").addEventListener("change", ({ target }) => showStep(Number(target.value)));
  byId("function").addEventListener("change", ({ target }) => {
    state.subject = Number(target.value);
    render();
  });
  for (const id of ["changes", "library", "fit"]) byId(id).addEventListener("change", render);
  byId("theme").addEventListener("click", () => document.documentElement.classList.toggle("dark"));
  document.addEventListener("keydown", onKey);
}

function start() {
  document.documentElement.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
  document.title = byId("title").textContent = `${data.files.at(-1).path.split("/").at(-1)} · ${data.target}`;
  for (const name of views) byId("tabs").append(make("button", { "data-view": name }, [name]));
  steps.forEach(({ stage, pass }, index) => {
    const name = pass ? `${stage}: ${pass}` : stage;
    byId("step").append(new Option(changesSomething(index) ? name : `${name} (no change)`, index));
  });
  state.subject = Math.max(0, functions.findIndex((each) => !each.isLibrary));
  showSource();
  listen();
  render();
}

start();


const view = JSON.parse(byId("view").textContent);
const linesOf = (mark) => mark.lines.map(([who, what]) => element("p", {}, element("b", { dir: "auto" }, who), `: ${what}`));
/** An ambiguous mention is marked, but is no disagreement. */
const countOf = (text) => text.marks.filter((mark) => mark.kind !== "ambiguous").length;

/** The open document: its text, the marks that the filter lets through, and which of them is shown. */
let open = null;

function listCostliest() {
  const all = view.documents.flatMap((text, number) => text.marks.map((mark, at) => ({ text, mark, href: `#${number}/${at}` })));
  const items = all.sort((a, b) => b.mark.cost - a.mark.cost).slice(0, 5).map(({ text, mark, href }) => {
    const [start, end] = mark.span;
    const words = [[start - 8, start], [start, Math.min(end, start + 30)], [end, end + 8]].map((span) => quoteOf(text, ...span));
    const context = element("p", { dir: "auto" }, `${words[0]} `, element("mark", {}, words[1]), ` ${words[2]}`);
    const link = element("a", { href }, mark.kind, ...(view.documents.length > 1 ? [" in ", element("bdi", {}, text.name)] : []));
    return element("li", {}, link, context, element("div", { className: "faint" }, ...linesOf(mark)));
  });
  if (items.length > 0) byId("costliest").append(element("h2", {}, `The costliest ${view.noun}s`), element("ol", {}, ...items));
}

function listDocuments(column = null, sign = 1, most = 500) {
  const titles = ["Document", ...view.figures, `${view.noun[0].toUpperCase()}${view.noun.slice(1)}s`];
  const rows = view.documents.map((text, number) => ({ number, values: [text.name, ...text.figures, countOf(text)] }));
  if (column !== null) rows.sort((a, b) => sign * ((a.values[column] > b.values[column]) - (a.values[column] < b.values[column])));
  const heading = (title, at) =>
    element("th", { title: "Sort", onclick: () => listDocuments(at, at === column ? -sign : 1, most) }, title);
  const body = element("tbody");
  for (const { number, values } of rows.slice(0, most)) {
    const figures = values.slice(1, -1).map((value) => (value === null ? "n/a" : (100 * value).toFixed(2)));
    const cells = [element("a", { href: `#${number}`, dir: "auto" }, values[0]), ...figures, values.at(-1).toLocaleString("en")];
    body.append(element("tr", {}, ...cells.map((cell) => element("td", {}, cell))));
  }
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...titles.map(heading))), body);
  const more = rows.length > most ? element("button", { onclick: () => listDocuments(column, sign, 4 * most) }, "More") : "";
  byId("documents").replaceChildren(element("h2", {}, "Read the texts"), element("div", {}, table, more));
}

function openDocument(number) {
  const text = view.documents[number];
  open?.shown.observer.disconnect();
  numberEntities(text.sides);
  open = { number, text, shown: new TextView(byId("text"), text) };
  byId("name").textContent = text.name;
  const kinds = [...Map.groupBy(text.marks, (mark) => mark.kind)].map(([kind, own]) => new Option(`${kind} (${own.length})`, kind));
  const others = text.marks.length - countOf(text);
  byId("kind").replaceChildren(new Option(`all ${counted(countOf(text), view.noun)}${others ? ` and ${others} ambiguous` : ""}`, ""), ...kinds);
  byId("other").replaceChildren(...text.sides.slice(1).map((side, at) => new Option(side.name, at + 1)));
  byId("other").hidden = text.sides.length < 3;
  scrollTo(0, 0);
  filter();
  follow([]);
}

function filter() {
  const kind = byId("kind").value;
  open.marks = open.text.marks.filter((mark) => !kind || mark.kind === kind);
  open.shown.marked = new Set(open.marks.map((mark) => open.shown.rowOf(mark.span[0])));
  Object.assign(open, { at: -1 }).shown.here = [0, 0];
  open.shown.decorate();
  byId("position").textContent = "";
  const help = `j and k step through the ${view.noun}s. Click a mention to follow its entity, n and p go to its next and previous mention, and Esc lets go.`;
  byId("mark").replaceChildren(element("p", { className: "faint" }, help));
}

function showMark(at) {
  if (open.marks.length === 0) return;
  open.at = (at + open.marks.length) % open.marks.length;
  const mark = open.marks[open.at];
  const words = element("p", { dir: "auto" }, element("mark", {}, open.shown.quote(mark.span[0], Math.min(mark.span[1], mark.span[0] + 30))));
  byId("mark").replaceChildren(element("h2", {}, mark.kind), words, ...linesOf(mark));
  byId("position").textContent = `${open.at + 1} of ${open.marks.length}`;
  history.replaceState(null, "", `#${open.number}/${open.text.marks.indexOf(mark)}`);
  follow(entitiesAt(...mark.span));
  open.shown.reveal(mark.span);
}

/** Each side's entity of the mention with these ends. */
function entitiesAt(start, end) {
  return open.text.sides.map((side) => side.mentions.find((mention) => mention[1] === start && mention.at(-1) === end)?.[0]);
}

/** Follows one entity on each side that has one. */
function follow(entities) {
  const { sides } = open.text;
  open.shown.followed = entities;
  open.shown.decorate();
  const line = (side, at) => {
    const entity = entities[at];
    if (entity === undefined) return element("p", { className: "faint" }, element("b", {}, side.name), ": none");
    const name = element("bdi", { className: `mention ${colourOf(side, entity)}` }, side.entities[entity]);
    const share = side.shares.find((share) => share[0] === entities[0] && share[1] === entity);
    const bits = share && share[3] + share[4] > 0 ? `; each loses ${share[3].toFixed(2)} bits and adds ${share[4].toFixed(2)}` : "";
    const shared = share ? `, ${share[2]} shared${bits}` : "";
    return element("p", {}, element("b", {}, side.name), ": ", name, ` ${counted(side.sizes[entity], "mention")}${shared}`);
  };
  byId("entity").replaceChildren(...(entities.length > 0 ? [element("h2", {}, "Entities"), ...sides.map(line)] : []));
  const other = Number(byId("other").value);
  const followAlone = (column, entity) => {
    const own = sides[column && other];
    follow(sides.map((side) => (side === own ? entity : undefined)));
    stepInEntity(1);
  };
  byId("flow").replaceChildren(drawFlow([sides[0], sides[other]], [entities[0], entities[other]], followAlone));
}

function stepInEntity(direction) {
  const { followed, here } = open.shown;
  const own = open.text.sides.flatMap((side, at) => side.mentions.filter(([entity]) => entity === followed[at]));
  own.sort((a, b) => direction * (a[1] - b[1]));
  const next = own.find((mention) => direction * (mention[1] - here[0]) > 0) ?? own[0];
  if (next) open.shown.reveal([next[1], next.at(-1)]);
}

function route() {
  const [number, at] = location.hash.slice(1).split("/").map((part) => Number.parseInt(part, 10));
  const isText = number in view.documents;
  byId("summary").hidden = isText;
  byId("document").hidden = !isText;
  if (isText) openDocument(number);
  if (isText && at in open.marks) showMark(at);
}

const actions = {
  j: () => showMark(open.at + 1),
  k: () => showMark(Math.max(open.at, 0) - 1),
  n: () => stepInEntity(1),
  p: () => stepInEntity(-1),
  Escape: () => follow([]),
};
addEventListener("keydown", (event) => {
  if (byId("document").hidden || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
});
byId("text").onclick = (event) => {
  const { side, piece } = event.target.closest(".mention") ?? {};
  if (!piece) return follow([]);
  open.shown.here = [piece.first, piece.last];
  follow(entitiesAt(piece.first, piece.last).with(side, piece.entity));
};
byId("next").onclick = actions.j;
byId("previous").onclick = actions.k;
byId("kind").onchange = filter;
byId("other").onchange = () => follow(open.shown.followed);
addEventListener("hashchange", route);
addEventListener("beforeprint", () => byId("document").hidden || open.shown.drawAll());
listCostliest();
if (view.documents.length > 0) listDocuments();
route();


/** What the server sent last, and the view of its text. The gold is the first side. */
let state = { revision: 0 };
let shown = null;
let number = 0;
let item = 0;
/** The selected words are from `anchor` to `cursor`, in either order. */
let [anchor, cursor] = [0, 0];
/** While an entity or an attribute is asked for: what to do with it, and the entity that is pointed at. */
let asking = null;
/** Keys wait their turn, so that each sees the result of the one before. */
let queue = Promise.resolve();

const gold = () => state.screen.text.sides[0];
const spanOf = (mention) => [mention[1], mention.at(-1)];
const selection = () => [Math.min(anchor, cursor), Math.max(anchor, cursor) + 1];
const isSelected = ([start, end]) => start === selection()[0] && end === selection()[1];
const selected = () => gold().mentions.find((mention) => isSelected(spanOf(mention)));
const later = (work) => (queue = queue.then(work).catch(fail));
const button = (key, onclick, ...label) => element("button", { onclick: () => later(onclick) }, element("kbd", {}, key), " ", ...label);

function fail(error) {
  byId("status").textContent = "Not saved";
  byId("problem").textContent = error instanceof TypeError ? "The editor has stopped. Start it again, and open its new address." : error.message;
}

async function call(change) {
  if (change) byId("status").textContent = "Saving…";
  const response = await fetch(location.href, { method: "POST", body: JSON.stringify({ document: number, revision: state.revision, change }) });
  if (!response.ok) throw new Error(await response.text());
  state = await response.json();
  const { text, documents, items, warnings } = state.screen;
  numberEntities(text.sides);
  if (shown) shown.update(text);
  else shown = new TextView(byId("text"), text);
  shown.marked = new Set(items.map(([own]) => shown.rowOf(own.mention.nodes[0])));
  const option = ([name, open], at) => new Option(open > 0 ? `${name} (${open})` : name, at, false, at === number);
  byId("document").replaceChildren();
  documents.forEach((own, at) => byId("document").append(option(own, at)));
  const left = text.sides.length > 1 ? `${counted(items.length, "open item")}, ` : "";
  byId("remaining").textContent = left + counted(gold().mentions.length, "mention");
  byId("problem").textContent = state.refusal ?? "";
  byId("status").textContent = state.refusal ? "Not saved" : "Saved";
  byId("warnings").replaceChildren(...warnings.map((warning) => element("p", {}, warning)));
  showItem(item, false);
  select(selection(), null);
}

function select([start, end], scroll = "nearest") {
  if (!isSelected([start, end])) [anchor, cursor] = [start, end - 1];
  const entityOf = (side) => side.mentions.find((mention) => isSelected(spanOf(mention)))?.[0];
  shown.followed = selected() && state.screen.text.sides.length > 1 ? state.screen.text.sides.map(entityOf) : [];
  shown.here = selection();
  if (scroll) shown.reveal(selection(), scroll);
  else shown.decorate();
  const [mention, details] = [selected(), state.screen.details.find(({ span }) => isSelected(span))];
  const lines = [
    mention ? ["In ", entityLabel(mention[0])] : ["Not a mention"],
    ...(details?.alternatives ?? []).map((words) => ["Or: ", element("bdi", {}, words)]),
    ...(details?.attributes ?? []).map(([name, value]) => [element("bdi", {}, `${name} = ${value}`)]),
  ];
  byId("selection").replaceChildren(element("h2", { dir: "auto" }, shown.quote(start, end)), ...lines.map((line) => element("p", {}, ...line)));
  const action = ([key, [label, needsMention, work]]) => Object.assign(button(key, work, label), { disabled: needsMention && !mention });
  byId("actions").replaceChildren(...Object.entries(edits).map(action));
}

function entityLabel(entity) {
  const name = element("bdi", { className: `mention ${colourOf(gold(), entity)}` }, gold().entities[entity]);
  return element("span", {}, name, ` ${entity + 1}, ${counted(gold().sizes[entity], "mention")}`);
}

function showItem(at, moves = true) {
  const { items } = state.screen;
  byId("item").hidden = items.length === 0;
  if (items.length === 0) return;
  item = Math.max(0, Math.min(at, items.length - 1));
  const [{ kind, mention, readings, verdict }, provisional] = items[item];
  const quoted = ({ before, text, after }, className) => element("p", { dir: "auto", className }, before, element("mark", {}, text), after);
  const reading = (own, at) => {
    const context = own.context && kind !== "boundary" ? [quoted(own.context, "faint")] : [];
    const made = button(at + 1, () => answer(at), element("b", {}, own.annotators.join(", ")), `: ${own.reading}`, ...context);
    return Object.assign(made, { className: at === provisional ? "chosen" : "" });
  };
  const rule = verdict.rule === "preference" ? "" : `${verdict.rule.replaceAll("_", " ")}: ${verdict.evidence}. `;
  byId("question").replaceChildren(
    element("h2", {}, `${kind.replaceAll("_", " ")} (${item + 1} of ${items.length})`),
    quoted(mention, ""),
    ...readings.map(reading),
    element("p", { className: "faint" }, `${rule}Enter keeps the outlined reading; j and k skip.`),
  );
  if (moves) select([mention.nodes[0], mention.nodes[1] + 1], "center");
}

async function answer(reading) {
  if (!state.screen.items[item]?.[0].readings[reading]) return;
  await call({ change: "answer", item, reading, cause: byId("cause").value || null });
  byId("cause").value = "";
  showItem(item);
}

const edit = (action, more = {}) => call({ change: "edit", action, spans: [selection()], ...more });

function ask(prompt, done, isEntity = true) {
  asking = { done, isEntity, at: 0 };
  byId("chooser").hidden = false;
  byId("prompt").textContent = isEntity ? `${prompt} Type its words or number, or click a mention of it.` : prompt;
  byId("entry").value = "";
  byId("entry").focus();
  listChoices();
}

/** The entities that fit what was typed, the one with the nearest mention first. */
function listChoices() {
  if (!asking) return;
  const typed = byId("entry").value.trim().toLowerCase();
  const distance = (mention) => (mention[1] <= selection()[0] ? selection()[0] - mention[1] : 1e9 + mention[1]);
  const fits = (mention) => (/^\d+$/.test(typed) ? mention[0] + 1 === Number(typed) : shown.quote(...spanOf(mention)).toLowerCase().includes(typed));
  const others = asking.isEntity ? gold().mentions.filter((mention) => mention[0] !== selected()?.[0] && (!typed || fits(mention))) : [];
  const nearest = Map.groupBy(others.sort((a, b) => distance(a) - distance(b)), ([entity]) => entity);
  asking.choices = [...nearest.values()].slice(0, 8).map(([mention]) => mention);
  asking.at = Math.max(0, Math.min(asking.at, asking.choices.length - 1));
  const choice = (mention, at) =>
    element("button", { className: at === asking.at ? "chosen" : "", onclick: () => later(() => finish(spanOf(mention))) }, entityLabel(mention[0]));
  byId("choices").replaceChildren(...asking.choices.map(choice));
}

function finish(given) {
  const { done } = asking ?? {};
  asking = null;
  byId("chooser").hidden = true;
  byId("entry").blur();
  return given && done?.(given);
}

function setAttribute(text) {
  const [name, ...value] = text.split("=");
  return name.trim() && edit("attribute", { attribute: [name.trim(), value.join("=").trim()] });
}

function split() {
  const rest = gold().mentions.slice(gold().mentions.indexOf(selected())).filter(([entity]) => entity === selected()[0]);
  return edit("apart", { spans: rest.map(spanOf) });
}

/** For each key: its label, whether it needs a mention, and its work. */
const edits = {
  n: ["New entity", false, () => edit("apart")],
  e: ["Put in entity…", false, () => ask("Into which entity?", (target) => edit("same", { target }))],
  m: ["Merge with…", true, () => ask("Merge with which entity?", (target) => edit("merge", { target }))],
  s: ["Split from here", true, split],
  a: ["Attribute…", true, () => ask("name=value, or name= to remove it", setAttribute, false)],
  o: ["Other reading…", true, () => ask("Which other entity may it be?", (target) => edit("alternative", { target }))],
  b: ["Keep this span", false, () => edit("mention")],
  x: ["Remove", true, () => edit("no_mention")],
};

function move(by, extends_) {
  cursor = Math.max(0, Math.min(cursor + by, state.screen.text.words.length - 1));
  if (!extends_) anchor = cursor;
  select(selection());
}

function stepInMentions(direction) {
  const [mentions, current] = [gold().mentions, selected()];
  const beyond = direction > 0 ? mentions.find(([, start]) => start >= selection()[0]) : mentions.findLast(([, start]) => start <= selection()[0]);
  const next = current ? mentions[mentions.indexOf(current) + direction] : beyond;
  if (next) select(spanOf(next));
}

const keys = {
  ArrowRight: (event) => move(1, event.shiftKey),
  ArrowLeft: (event) => move(-1, event.shiftKey),
  ArrowDown: () => stepInMentions(1),
  ArrowUp: () => stepInMentions(-1),
  j: () => showItem(item + 1),
  k: () => showItem(item - 1),
  c: () => (byId("cause").selectedIndex = (byId("cause").selectedIndex + 1) % byId("cause").length),
  u: () => call({ change: "undo" }),
  Enter: () => answer(state.screen.items[item]?.[1]),
};

function press(event) {
  const { key } = event;
  if (!asking) {
    if (/^[1-9]$/.test(key)) return answer(key - 1);
    if (Object.hasOwn(edits, key)) return edits[key][1] && !selected() ? null : edits[key][2]();
    return Object.hasOwn(keys, key) ? keys[key](event) : null;
  }
  if (key === "Escape") return finish(null);
  if (key === "Enter") return finish(asking.isEntity ? asking.choices[asking.at] && spanOf(asking.choices[asking.at]) : byId("entry").value);
  if (key === "ArrowDown" || key === "ArrowUp") asking.at += key === "ArrowDown" ? 1 : -1;
  // It was typed before the field had the focus.
  else if (event.target !== byId("entry") && key.length === 1) byId("entry").value += key;
  listChoices();
}

addEventListener("keydown", (event) => {
  const isTyping = event.target === byId("entry") && !["Enter", "Escape", "ArrowDown", "ArrowUp"].includes(event.key);
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.target.tagName === "SELECT" || (isTyping && asking)) return;
  if (event.key.length === 1 || event.key === "Enter" || event.key.startsWith("Arrow")) event.preventDefault();
  later(() => press(event));
});

let pressed = null;
const wordAt = (event) => event.target.closest(".word")?.word;
byId("text").onmousedown = (event) => (pressed = wordAt(event));
byId("text").onmousemove = (event) => {
  if (event.buttons !== 1 || asking || pressed === undefined || (wordAt(event) ?? pressed) === pressed) return;
  shown.here = [Math.min(pressed, wordAt(event)), Math.max(pressed, wordAt(event)) + 1];
  shown.decorate();
};
byId("text").onmouseup = (event) => {
  const [first, last, node] = [pressed, wordAt(event), event.target.closest(".mention")];
  later(() => {
    const own = node && [node.piece.first, node.piece.last];
    if (asking) return asking.isEntity && node?.side === 0 && finish(own);
    if (first !== undefined && last !== undefined && first !== last) return select([Math.min(first, last), Math.max(first, last) + 1], null);
    // A second click on a mention takes just the word.
    if (own && !isSelected(own)) return select(own, null);
    if (last !== undefined) select([last, last + 1], null);
  });
};
byId("entry").oninput = listChoices;
byId("undo").onclick = () => later(keys.u);
byId("cause").onchange = (event) => event.target.blur();
byId("document").onchange = ({ target }) => later(() => openDocument(Number(target.value)));

async function openDocument(at) {
  shown?.observer.disconnect();
  [number, shown, item, anchor, cursor] = [at, null, 0, 0, 0];
  byId("document").blur();
  await call();
  showItem(0);
}

later(() => openDocument(0));

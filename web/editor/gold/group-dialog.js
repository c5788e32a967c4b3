// The dialog in which alike items are settled together. It shows each, and any can be taken out.

/** @import { GroupView, MemberView } from "#generated/editor.ts" */

import { CAUSES, chooseAll } from "#editor/gold/answering.js";
import { excerptElement } from "#editor/gold/excerpt.js";
import { button } from "#editor/parts/buttons.js";
import { LongList } from "#editor/parts/long-list.js";
import { inquire } from "#editor/server.js";
import { tell } from "#editor/state.js";
import { byId, element } from "#shared/dom.js";
import { counted } from "#shared/wording.js";

const dialog = byId("group", HTMLDialogElement);
const list = byId("group-members", LongList);
const cause = byId("group-cause", HTMLSelectElement);
const settleButton = button("primary", settle);

/** @type {GroupView} */
let group = { title: "", ways: [], members: [] };
/** The place of the answer that all are to get. */
let way = 0;
/** The ids of the items that are unticked. */
let takenOut = /** @type {Set<string>} */ (new Set());
/**
 * The same for each group that was shown, by its title. One may close it to read around an item, and come back.
 * @type {Map<string, Set<string>>}
 */
const takenOutByTitle = new Map();

export function connectGroupDialog() {
  for (const name of CAUSES.keys()) cause.append(new Option(name, name));
  byId("group-actions", HTMLElement).append(settleButton);
  byId("group-selecting", HTMLElement).append(
    button("link", () => takeOut([]), "Tick all"),
    button("link", () => takeOut(group.members), "Tick none"),
  );
}

/** @param {string} title */
export async function showGroup(title) {
  group = await inquire("group", { about: "group", title });
  if (group.members.length === 0) return tell("Those items are settled already.");
  // At first it offers the answer that changes least.
  const changes = group.ways.map(
    (_, place) => group.members.filter(({ readings }) => !readings[place].isInGold).length,
  );
  way = changes.indexOf(Math.min(...changes));
  cause.value = "";
  byId("group-title", HTMLElement).textContent = title;
  byId("group-ways", HTMLElement).replaceChildren(element("span", {}, "Give each:"), ...group.ways.map(wayButton));
  dialog.style.setProperty("--rows", String(group.members.length));
  dialog.showModal();
  list.scrollTop = 0;
  takenOut = takenOutByTitle.get(title) ?? new Set();
  takenOutByTitle.set(title, takenOut);
  drawMembers();
  dialog.querySelector("input")?.focus();
}

/**
 * @param {string} label
 * @param {number} place
 */
function wayButton(label, place) {
  const radio = element("input", { type: "radio", name: "way", checked: place === way });
  radio.addEventListener("change", () => {
    way = place;
    drawMembers();
  });
  return element("label", {}, radio, label);
}

/** @param {MemberView[]} members */
function takeOut(members) {
  takenOut.clear();
  for (const { item } of members) takenOut.add(item.id);
  drawMembers();
}

function drawMembers() {
  list.show(group.members.length, (place) => drawMember(group.members[place]), "");
  drawTotals();
}

function ticked() {
  return group.members.filter((member) => !takenOut.has(member.item.id));
}

function drawTotals() {
  const members = ticked();
  const changes = members.filter(({ readings }) => !readings[way].isInGold).length;
  const facts = [
    changes > 0
      ? `For ${counted(changes, "item")}, this is not the gold’s reading now.`
      : "This only confirms the gold.",
  ];
  const leftOpen = group.members.length - members.length;
  facts.push(leftOpen > 0 ? `Left open: ${counted(leftOpen, "item")}.` : "Untick any that should stay open.");
  byId("group-totals", HTMLElement).textContent = facts.join(" ");
  settleButton.textContent = `Settle ${counted(members.length, "item")}`;
  settleButton.disabled = members.length === 0;
}

/** @param {MemberView} member */
function drawMember(member) {
  const { words, annotators, antecedent, rejectsAntecedent, isInGold } = member.readings[way];
  const tick = element("input", { type: "checkbox", checked: !takenOut.has(member.item.id) });
  tick.addEventListener("change", () => {
    if (tick.checked) takenOut.delete(member.item.id);
    else takenOut.add(member.item.id);
    drawTotals();
  });
  const outcome = element("span", { className: "about" }, element("span", { className: "name outcome" }, `→ ${words}`));
  outcome.append(element("bdi", { className: "name aside voters" }, `(${annotators.join(", ") || "no annotator"})`));
  if (!isInGold) outcome.append(element("span", { className: "status reopened" }, "a change"));
  if (antecedent && rejectsAntecedent) outcome.append(element("span", { className: "aside" }, "and not"));
  if (antecedent) outcome.append(excerptElement(antecedent, 30));
  return element(
    "label",
    { className: "row" },
    tick,
    element("span", { className: "stack" }, excerptElement(member.excerpt, 60), outcome),
  );
}

function settle() {
  // The second of two quick presses finds the dialog closed.
  if (!dialog.open) return undefined;
  dialog.close();
  const choices = ticked().map(({ item, readings }) => ({ item, reading: readings[way].place }));
  return chooseAll(choices, cause.value || null);
}

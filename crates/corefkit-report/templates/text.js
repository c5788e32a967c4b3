"use strict";

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Children that are strings stay text. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Gives each side's entities their `sizes`, and `numbers` that agree across sides where the entities mostly do. */
function numberEntities(sides) {
  let next = sides[0].entities.length;
  for (const side of sides) {
    side.sizes = side.entities.map(() => 0);
    for (const [entity] of side.mentions) side.sizes[entity] += 1;
    side.numbers = side.entities.map((_, entity) => (side === sides[0] ? entity : -1));
    const taken = new Set();
    for (const [first, own] of [...side.shares].sort((a, b) => b[2] - a[2])) {
      if (side.numbers[own] < 0 && !taken.has(first)) taken.add((side.numbers[own] = first));
    }
    side.numbers = side.numbers.map((number) => (number < 0 ? next++ : number));
  }
}

function colourOf(side, entity) {
  return side.sizes[entity] > 1 ? `c${side.numbers[entity] % 7}` : "alone";
}

/** A text with the sides next to each other, a sentence to a row. Rows are drawn as they come near. */
class TextView {
  static ROWS_IN_BLOCK = 25;
  static LONGEST_ROW = 120;

  constructor(container, text) {
    Object.assign(this, { container, text, glued: new Set(text.glued), marked: new Set(), followed: [], here: [0, 0] });
    this.starts = [];
    const ends = [...text.sentences.filter((start) => start > 0), text.words.length];
    for (let start = 0, sentence = 0; start < text.words.length; ) {
      this.starts.push(start);
      while (ends[sentence] <= start) sentence += 1;
      start = Math.min(ends[sentence], start + TextView.LONGEST_ROW);
    }
    this.pieces = text.sides.map((side) => this.cut(side));
    this.observer = new IntersectionObserver(
      (entries) => entries.forEach((entry) => entry.isIntersecting && this.draw(this.blocks.indexOf(entry.target))),
      { rootMargin: "1000px" },
    );
    this.blocks = Array.from({ length: Math.ceil(this.starts.length / TextView.ROWS_IN_BLOCK) }, () => {
      const block = element("div", { style: "min-height: 100rem" });
      this.observer.observe(block);
      return block;
    });
    const names = text.sides.map((side) => element("div", { dir: "auto" }, side.name));
    container.replaceChildren(element("div", { className: "row names" }, ...names));
    this.blocks.forEach((block) => container.append(block));
    container.className = "";
    this.draw(0);
  }

    /** Shows other mentions of the same words, without moving the page. */
  update(text) {
    Object.assign(this, { text, pieces: text.sides.map((side) => this.cut(side)) });
    this.blocks.forEach((block, number) => {
      if (!block.firstChild) return;
      block.style.minHeight = `${block.offsetHeight}px`;
      block.replaceChildren();
      const { top, bottom } = block.getBoundingClientRect();
      if (bottom > 0 && top < innerHeight) this.draw(number);
      else this.observer.observe(block);
    });
  }

rowOf(word) {
    let [low, high] = [0, this.starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.starts[middle] <= word) low = middle;
      else high = middle;
    }
    return low;
  }

  /** For each row, the parts of mentions that lie in it. */
  cut(side) {
    const rows = this.starts.map(() => []);
    for (const [entity, ...ends] of side.mentions) {
      for (let part = 0; part < ends.length; part += 2) {
        const [start, end] = [ends[part], ends[part + 1]];
        for (let row = this.rowOf(start); this.starts[row] < end; row += 1) {
          rows[row].push({ entity, start: Math.max(start, this.starts[row]), end, first: ends[0], last: ends.at(-1) });
        }
      }
    }
    return rows;
  }

  draw(number) {
    const block = this.blocks[number];
    if (!block || block.firstChild) return;
    this.observer.unobserve(block);
    const first = number * TextView.ROWS_IN_BLOCK;
    for (let row = first; row < Math.min(first + TextView.ROWS_IN_BLOCK, this.starts.length); row += 1) {
      const cells = this.text.sides.map((_, side) => this.cell(row, side));
      block.append(element("div", { className: "row", row }, ...cells));
    }
    block.style.minHeight = "";
    this.decorate(block);
  }

  drawAll() {
    this.blocks.forEach((_, number) => this.draw(number));
  }

  /** Mentions nest as elements. One that crosses another is closed with it, and opened again. */
  cell(row, side) {
    const [own, cell] = [this.text.sides[side], element("div", { dir: "auto" })];
    const waiting = this.pieces[side][row].sort((a, b) => b.start - a.start || a.end - b.end).slice();
    const open = [];
    const inner = () => open.at(-1)?.node ?? cell;
    let again = [];
    for (let word = this.starts[row]; word < (this.starts[row + 1] ?? this.text.words.length); word += 1) {
      if (!this.glued.has(word)) inner().append(" ");
      while (waiting.at(-1)?.start === word) again.push(waiting.pop());
      for (const piece of again.sort((a, b) => b.end - a.end)) {
        const node = element("span", { className: `mention ${colourOf(own, piece.entity)}`, side, piece });
        inner().append(node);
        open.push({ node, piece });
      }
      inner().append(element("span", { className: "word", word }, this.text.words[word]));
      const closed = open.findIndex(({ piece }) => piece.end === word + 1);
      again = [];
      for (const { node, piece } of closed < 0 ? [] : open.splice(closed)) {
        if (piece.end > word + 1) again.push(piece);
        else if (own.sizes[piece.entity] > 1) node.dataset.number = own.numbers[piece.entity] + 1;
      }
    }
    return cell;
  }

  decorate(within = this.container) {
    this.container.classList.toggle("following", this.followed.length > 0);
    for (const node of within.querySelectorAll(".mention")) {
      node.classList.toggle("followed", this.followed[node.side] === node.piece.entity);
    }
    for (const node of within.querySelectorAll(".word")) {
      node.classList.toggle("here", this.here[0] <= node.word && node.word < this.here[1]);
    }
    for (const node of within.querySelectorAll(".row:not(.names)")) node.classList.toggle("marked", this.marked.has(node.row));
  }

  /** Scrolls to some words, and highlights them. */
  reveal([start, end], where = "center") {
    const row = this.rowOf(start);
    const block = Math.floor(row / TextView.ROWS_IN_BLOCK);
    [block - 1, block, block + 1].forEach((number) => this.draw(number));
    this.here = [start, end];
    this.decorate();
    this.blocks[block]?.children[row % TextView.ROWS_IN_BLOCK].scrollIntoView({ block: where });
  }

  quote(start, end) {
    return quoteOf(this.text, start, end, this.glued);
  }
}

function quoteOf(text, start, end, glued = new Set(text.glued)) {
  const from = Math.max(start, 0);
  return text.words.slice(from, end).map((word, at) => (at === 0 || glued.has(from + at) ? word : ` ${word}`)).join("");
}

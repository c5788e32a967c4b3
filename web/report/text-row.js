// <text-row>: one row of a text, with a cell for each side.

/** @import { WordSpan } from "#generated/view.ts" */
/** @import { Piece } from "#report/rows.js" */
/** @import { Followed, Mention, Side } from "#report/sides.js" */
/** @import { Words } from "#report/words.js" */

import { colourClass } from "#report/sides.js";
import { closestTo, element } from "#shared/dom.js";

/**
 * @typedef {object} PlacedMention
 * @property {number} side
 * @property {Mention} mention
 */

/**
 * A piece whose element still takes words.
 * @typedef {object} OpenPiece
 * @property {Piece} piece
 * @property {HTMLElement} node
 */

export class TextRow extends HTMLElement {
  /** @type {Map<Element, number>} */
  #wordOfNode = new Map();
  /** @type {Map<Element, PlacedMention>} */
  #mentionOfNode = new Map();

  /**
   * Draws the next side's cell.
   *
   * Mentions nest as elements, the longest outermost. Elements cannot cross, so a mention that crosses the end of
   * another is closed with it and opened again: `[a (b] c)` is drawn as `[a (b)] (c)`.
   * @param {Words} words
   * @param {WordSpan} span The words of this row.
   * @param {Side} side
   * @param {Piece[]} pieces
   */
  addCell(words, span, side, pieces) {
    const column = this.childElementCount;
    const cell = element("div", { dir: "auto" });
    const startingAt = Map.groupBy(pieces.toReversed(), (piece) => piece.start);
    /** @type {OpenPiece[]} */
    const open = [];
    /** @type {Piece[]} */
    let interrupted = [];
    for (let word = span.start; word < span.end; word += 1) {
      let innermost = open.at(-1)?.node ?? cell;
      if (words.hasSpaceBefore(word)) innermost.append(" ");

      const starting = [...interrupted, ...(startingAt.get(word) ?? [])];
      for (const piece of starting.toSorted((a, b) => b.end - a.end)) {
        const node = element("span", { className: `mention ${colourClass(side.entities[piece.mention.entity])}` });
        this.#mentionOfNode.set(node, { side: column, mention: piece.mention });
        open.push({ piece, node });
        innermost.append(node);
        innermost = node;
      }

      const node = element("span", { className: "word" }, words.spelling(word));
      this.#wordOfNode.set(node, word);
      innermost.append(node);
      interrupted = closePieces(open, word + 1, side);
    }
    this.append(cell);
  }

  /**
   * @param {Followed} followed
   * @param {WordSpan} highlighted
   */
  emphasise(followed, highlighted) {
    for (const [node, { side, mention }] of this.#mentionOfNode) {
      node.classList.toggle("followed", followed[side] === mention.entity);
    }
    for (const [node, word] of this.#wordOfNode) {
      node.classList.toggle("here", highlighted.start <= word && word < highlighted.end);
    }
  }

  /**
   * The word under the mouse.
   * @param {Event} event
   */
  static wordAt(event) {
    const node = closestTo(event, ".word");
    const row = node?.closest("text-row");
    return node && row instanceof TextRow ? row.#wordOfNode.get(node) : undefined;
  }

  /**
   * The innermost mention under the mouse.
   * @param {Event} event
   */
  static mentionAt(event) {
    const node = closestTo(event, ".mention");
    const row = node?.closest("text-row");
    return node && row instanceof TextRow ? row.#mentionOfNode.get(node) : undefined;
  }
}

/**
 * Takes from `open` the pieces that end here, and all inside them. Gives those among them that go on.
 * @param {OpenPiece[]} open The outermost first.
 * @param {number} end
 * @param {Side} side
 */
function closePieces(open, end, side) {
  const outermost = open.findIndex(({ piece }) => piece.end === end);
  if (outermost < 0) return [];
  const interrupted = [];
  for (const { piece, node } of open.splice(outermost)) {
    const entity = side.entities[piece.mention.entity];
    if (piece.end > end) interrupted.push(piece);
    else if (entity.size > 1) node.dataset.number = String(entity.number + 1);
  }
  return interrupted;
}

customElements.define("text-row", TextRow);

// The text, and selecting in it with the mouse.

/** @import { PlacedMention } from "#shared/text-row.js" */

import { chooseEntity } from "#adjudication/chooser.js";
import { later } from "#adjudication/queue.js";
import { select } from "#adjudication/selection.js";
import { selectedMention, selection, shown, store } from "#adjudication/state.js";
import { byId } from "#shared/dom.js";
import { entitiesAt } from "#shared/sides.js";
import { isSameSpan, spanBetween } from "#shared/span.js";
import { TextRow } from "#shared/text-row.js";
import { TextView } from "#shared/text-view.js";

const GOLD_SIDE = 0;
const ONLY_MAIN_BUTTON = 1;

const text = byId("text", TextView);

/**
 * The word on which the mouse button went down.
 * @type {number | undefined}
 */
let pressedWord;

export function connectTextPane() {
  store.watch(["shown"], drawText);
  store.watch(["shown", "anchor", "cursor"], () => text.emphasise(followed(), selection()));
  store.watch(["scrolledTo"], ({ scrolledTo }) => {
    if (scrolledTo) text.scrollToWord(scrolledTo.word, scrolledTo.position);
  });

  text.addEventListener("mousedown", (event) => {
    pressedWord = TextRow.wordAt(event);
  });
  text.addEventListener("mousemove", highlightDragged);
  text.addEventListener("mouseup", (event) => {
    // Read now, because the text may be drawn again before its turn comes.
    const first = pressedWord;
    const last = TextRow.wordAt(event);
    const clicked = TextRow.mentionAt(event);
    later(() => release(first, last, clicked));
  });
}

function drawText() {
  const { screen, words, sides, isNewText } = shown();
  if (isNewText) text.show(words, sides);
  else text.replaceSides(sides);
  text.flag(screen.items.map((item) => item.span));
}

/** With annotators beside the gold, the selected mention's entity is followed on each side. */
function followed() {
  const { sides } = shown();
  return sides.length > 1 && selectedMention() ? entitiesAt(sides, selection()) : [];
}

/** @param {MouseEvent} event */
function highlightDragged(event) {
  if (event.buttons !== ONLY_MAIN_BUTTON || store.state.question || pressedWord === undefined) return;
  const word = TextRow.wordAt(event);
  if (word !== undefined && word !== pressedWord) text.emphasise(followed(), spanBetween(pressedWord, word));
}

/**
 * @param {number | undefined} first The word on which the button went down.
 * @param {number | undefined} last The word on which it came up.
 * @param {PlacedMention | undefined} clicked The mention on which it came up.
 */
async function release(first, last, clicked) {
  if (store.state.question) {
    if (clicked?.side === GOLD_SIDE) await chooseEntity(clicked.mention.span);
  } else if (first !== undefined && last !== undefined && first !== last) {
    select(spanBetween(first, last));
  } else if (clicked && !isSameSpan(clicked.mention.span, selection())) {
    select(clicked.mention.span);
  } else if (last !== undefined) {
    // So a second click on a mention takes just the word.
    select(spanBetween(last, last));
  }
}

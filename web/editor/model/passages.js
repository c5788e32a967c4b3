// Runs of characters, and passages made of them. Both count as the strings of JavaScript do.

/** @import { Passage, Run } from "#generated/editor.ts" */

/**
 * From the first character to the last, gaps included.
 * @param {Run[]} runs
 * @returns {Run}
 */
export function hull(runs) {
  let { start, end } = runs[0];
  for (const run of runs) {
    start = Math.min(start, run.start);
    end = Math.max(end, run.end);
  }
  return { start, end };
}

/**
 * The number of positions in both.
 * @param {Run} a
 * @param {Run} b
 */
export function overlap(a, b) {
  return Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));
}

/**
 * Reading order: the earlier start first, then the longer one.
 * @param {Run} a
 * @param {Run} b
 */
export function compareRuns(a, b) {
  return a.start - b.start || b.end - a.end;
}

/**
 * A string that only this passage has.
 * @param {Passage} passage
 */
export function idOf(passage) {
  return passage.map((run) => `${run.start}-${run.end}`).join();
}

/**
 * The runs of `kept` without `run` if one of them holds it, and otherwise with it.
 * @param {Run[]} kept
 * @param {Run} run
 * @returns {Run[]}
 */
export function toggled(kept, run) {
  const holder = kept.find((part) => part.start <= run.start && run.end <= part.end);
  if (!holder) return [...kept, run];
  const others = kept.filter((part) => part !== holder);
  return [...others, { start: holder.start, end: run.start }, { start: run.end, end: holder.end }];
}

/**
 * The number of `items` before the first for which `isBefore` is false. It must be false for all later ones too.
 * @template Item
 * @param {readonly Item[]} items
 * @param {(item: Item) => boolean} isBefore
 */
export function countBefore(items, isBefore) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

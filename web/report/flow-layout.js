// Where the boxes and bands of the flow chart lie, from top to bottom.
//
// Each entity is a box in its side's column, and each share a band between two boxes. A band is as thick as it has
// mentions, and a box as high as its bands together. Boxes and bands come in the order of the shares.

/** @import { Share } from "#generated/view.ts" */

/**
 * @typedef {object} Box
 * @property {number} entity
 * @property {number} top
 * @property {number} height
 */

/**
 * @typedef {object} Band
 * @property {Share} share
 * @property {number} keyTop
 * @property {number} responseTop
 * @property {number} thickness
 */

/** @typedef {"key" | "response"} Party */

const MARGIN = 4;
const GAP = 5;
const LABEL_HEIGHT = 9;
const MOST_HEIGHT_PER_MENTION = 14;
const MOST_HEIGHT_OF_ALL_BANDS = 300;

/** @param {Share[]} shares */
export function layOutFlow(shares) {
  const scale = Math.min(MOST_HEIGHT_PER_MENTION, MOST_HEIGHT_OF_ALL_BANDS / mentionsIn(shares));
  const key = stackColumn(shares, "key", scale);
  const response = stackColumn(shares, "response", scale);
  /** @type {Band[]} */
  const bands = shares.map((share, place) => ({
    share,
    keyTop: key.bandTops[place],
    responseTop: response.bandTops[place],
    thickness: share.mentions * scale,
  }));
  return { boxes: { key: key.boxes, response: response.boxes }, bands, height: Math.max(key.bottom, response.bottom) };
}

/**
 * @param {Share[]} shares
 * @param {Party} party
 * @param {number} scale The height of one mention.
 */
function stackColumn(shares, party, scale) {
  /** @type {Box[]} */
  const boxes = [];
  const bandTops = shares.map(() => 0);
  let top = MARGIN;
  for (const [entity, sharesOfEntity] of Map.groupBy(shares, (share) => share[party])) {
    const height = mentionsIn(sharesOfEntity) * scale;
    boxes.push({ entity, top, height });
    let bandTop = top;
    for (const share of sharesOfEntity) {
      bandTops[shares.indexOf(share)] = bandTop;
      bandTop += share.mentions * scale;
    }
    top += Math.max(height, LABEL_HEIGHT) + GAP;
  }
  return { boxes, bandTops, bottom: top };
}

/** @param {Share[]} shares */
function mentionsIn(shares) {
  return shares.reduce((sum, share) => sum + share.mentions, 0);
}

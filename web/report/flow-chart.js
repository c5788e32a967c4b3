// <flow-chart>: how the entities of the first side project onto those of another (Popescu-Belis 2002, figure 2).

/** @import { Band, Box, Party } from "#report/flow-layout.js" */
/** @import { Entity, Side } from "#report/sides.js" */

import { layOutFlow } from "#report/flow-layout.js";
import { colourClass } from "#report/sides.js";
import { bitsInWords } from "#report/wording.js";
import { note, svgElement } from "#shared/dom.js";

const MOST_BANDS = 14;
const MOST_LETTERS_IN_LABEL = 13;

const WIDTH = 320;
const LABEL_WIDTH = 112;
const LABEL_GAP = 4;
/** From the middle of a label down to its baseline. */
const LABEL_DROP = 4;
const BOX_WIDTH = 7;
const BANDS_LEFT = LABEL_WIDTH + BOX_WIDTH;
const BANDS_RIGHT = WIDTH - BANDS_LEFT;
const COLUMNS = {
  key: { boxLeft: LABEL_WIDTH, labelX: LABEL_WIDTH - LABEL_GAP, labelAnchor: "end" },
  response: { boxLeft: BANDS_RIGHT, labelX: WIDTH - LABEL_WIDTH + LABEL_GAP, labelAnchor: "start" },
};

/** Keeps a count to the right of a name that is written from right to left. */
const LEFT_TO_RIGHT_MARK = "\u200e";

export class FlowChart extends HTMLElement {
  /**
   * Called when an entity's box or band is clicked.
   * @type {((side: Side, entity: number) => void) | null}
   */
  onchoose = null;

  /**
   * Draws the largest bands: of the followed entities if there are any, and else of all.
   * @param {Record<Party, Side>} sides
   * @param {Record<Party, number | undefined>} followed
   */
  show(sides, followed) {
    let shares = sides.response.shares;
    if (followed.key !== undefined || followed.response !== undefined) {
      shares = shares.filter((share) => share.key === followed.key || share.response === followed.response);
    }
    if (shares.length === 0) {
      this.replaceChildren(note("No mention is on both sides."));
      return;
    }

    const { boxes, bands, height } = layOutFlow(shares.slice(0, MOST_BANDS));
    const description = `Entities of ${sides.key.name} and of ${sides.response.name}`;
    const chart = svgElement(
      "svg",
      { role: "img", "aria-label": description, viewBox: `0 0 ${WIDTH} ${height}` },
      ...boxes.key.flatMap((box) => this.#labelledBox(box, sides.key, "key")),
      ...boxes.response.flatMap((box) => this.#labelledBox(box, sides.response, "response")),
      ...bands.map((band) => this.#band(band, sides.key)),
    );
    const which = shares.length > MOST_BANDS ? `The ${MOST_BANDS} largest of ${shares.length} bands. ` : "";
    const legend = `Left: ${sides.key.name}. Right: ${sides.response.name}. Each entity shows its number of mentions.`;
    this.replaceChildren(chart, note(which + legend));
  }

  /**
   * @param {Box} box
   * @param {Side} side
   * @param {Party} party
   */
  #labelledBox(box, side, party) {
    const entity = side.entities[box.entity];
    const { boxLeft, labelX, labelAnchor } = COLUMNS[party];
    const place = { x: boxLeft, y: box.top, width: BOX_WIDTH, height: Math.max(box.height, 1) };
    const rectangle = svgElement("rect", { ...place, class: colourClass(entity) });
    rectangle.onclick = () => this.onchoose?.(side, box.entity);

    const labelPlace = { x: labelX, y: box.top + box.height / 2 + LABEL_DROP, "text-anchor": labelAnchor };
    return [rectangle, svgElement("text", labelPlace, labelOf(entity), svgElement("title", {}, entity.name))];
  }

  /**
   * @param {Band} band
   * @param {Side} keySide
   */
  #band(band, keySide) {
    const { share } = band;
    const title = svgElement("title", {}, `${share.mentions} shared; ${bitsInWords(share)}`);
    const path = svgElement("path", { d: outlineOf(band), class: colourClass(keySide.entities[share.key]) }, title);
    path.onclick = () => this.onchoose?.(keySide, share.key);
    return path;
  }
}

/** @param {Entity} entity */
function labelOf(entity) {
  const letters = [...entity.name];
  const ellipsis = letters.length > MOST_LETTERS_IN_LABEL ? "…" : "";
  return `${letters.slice(0, MOST_LETTERS_IN_LABEL).join("")}${ellipsis}${LEFT_TO_RIGHT_MARK} ${entity.size}`;
}

/**
 * A curve along the top from left to right, and one along the bottom back.
 * @param {Band} band
 */
function outlineOf({ keyTop, responseTop, thickness }) {
  const middle = WIDTH / 2;
  const keyBottom = keyTop + thickness;
  const responseBottom = responseTop + thickness;
  const top = `C${middle} ${keyTop} ${middle} ${responseTop} ${BANDS_RIGHT} ${responseTop}`;
  const bottom = `C${middle} ${responseBottom} ${middle} ${keyBottom} ${BANDS_LEFT} ${keyBottom}`;
  return `M${BANDS_LEFT} ${keyTop}${top}v${thickness}${bottom}z`;
}

customElements.define("flow-chart", FlowChart);

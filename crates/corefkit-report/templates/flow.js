
/** Draws how the entities of the first side project onto those of another (Popescu-Belis 2002, figure 2). */
function drawFlow(sides, followed, follow) {
  const [WIDTH, LABEL, BOX, GAP, MOST] = [320, 112, 7, 5, 14];
  const svg = (tag, attributes, ...children) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
    made.append(...children);
    return made;
  };
  const touches = (share) => followed[0] === share[0] || followed[1] === share[1];
  const chosen = followed.some((entity) => entity !== undefined) ? sides[1].shares.filter(touches) : sides[1].shares;
  const shares = [...chosen].sort((a, b) => b[2] - a[2]).slice(0, MOST);
  if (shares.length === 0) return element("p", { className: "faint" }, "No mention is on both sides.");
  const scale = Math.min(14, 300 / shares.reduce((sum, share) => sum + share[2], 0));
  const drawing = svg("svg", { role: "img", "aria-label": `Entities of ${sides[0].name} and of ${sides[1].name}` });
  let height = 0;
  const tops = sides.map((side, column) => {
    const [sizes, tops] = [new Map(), new Map()];
    for (const share of shares) sizes.set(share[column], (sizes.get(share[column]) ?? 0) + share[2]);
    let y = 4;
    for (const [entity, size] of sizes) {
      const name = [...side.entities[entity]];
      const label = `${name.slice(0, 13).join("")}${name.length > 13 ? "…" : ""}\u200e ${side.sizes[entity]}`;
      const x = column ? WIDTH - LABEL - BOX : LABEL;
      const box = svg("rect", { x, y, width: BOX, height: Math.max(size * scale, 1), class: colourOf(side, entity) });
      box.onclick = () => follow(column, entity);
      const place = { x: column ? x + BOX + 4 : x - 4, y: y + (size * scale) / 2 + 4, "text-anchor": column ? "start" : "end" };
      drawing.append(box, svg("text", place, label, svg("title", {}, side.entities[entity])));
      tops.set(entity, y);
      y += Math.max(size * scale, 9) + GAP;
    }
    height = Math.max(height, y);
    return tops;
  });
  for (const [first, other, mentions, lost, added] of shares) {
    const [left, right, thickness] = [tops[0].get(first), tops[1].get(other), mentions * scale];
    const [from, middle, to] = [LABEL + BOX, WIDTH / 2, WIDTH - LABEL - BOX];
    const d = `M${from} ${left}C${middle} ${left} ${middle} ${right} ${to} ${right}v${thickness}
      C${middle} ${right + thickness} ${middle} ${left + thickness} ${from} ${left + thickness}z`;
    const title = svg("title", {}, `${mentions} shared; each loses ${lost.toFixed(2)} bits and adds ${added.toFixed(2)}`);
    const band = svg("path", { d, class: colourOf(sides[0], first) }, title);
    band.onclick = () => follow(0, first);
    drawing.append(band);
    tops[0].set(first, left + thickness);
    tops[1].set(other, right + thickness);
  }
  drawing.setAttribute("viewBox", `0 0 ${WIDTH} ${height}`);
  const which = chosen.length > MOST ? `The ${MOST} largest of ${chosen.length} bands. ` : "";
  const legend = `${which}Left: ${sides[0].name}. Right: ${sides[1].name}. Each entity shows its number of mentions.`;
  return element("div", {}, drawing, element("p", { className: "faint" }, legend));
}

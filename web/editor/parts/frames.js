// One key may set the state several times. What is costly to draw is drawn once for all of them.

/**
 * A function that has `draw` called before the next paint.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let frame = 0;
  return () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  };
}

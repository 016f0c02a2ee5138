// SVG nodes, and curved outlines written as a few points each.

export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Path data. Between commas, one point goes straight there, and three make a cubic curve. */
export function traced(outline) {
  return pathOf(segmentsOf(outline));
}

/** The path data of a symmetrical outline, from its right half. */
export function mirrored(half) {
  const right = segmentsOf(half);
  const back = right
    .flat()
    .reverse()
    .map(([x, y]) => [-x, y])
    .slice(1);
  const left = right
    .slice(1)
    .reverse()
    .map((segment) => back.splice(0, segment.length));
  return pathOf([...right, ...left]);
}

function segmentsOf(outline) {
  return outline
    .split(",")
    .map((segment) => segment.match(/\S+ \S+/g).map((point) => point.split(" ").map(Number)));
}

function pathOf([start, ...segments]) {
  return `M${start}${segments.map((points) => (points.length > 1 ? "C" : "L") + points.join(" ")).join("")}Z`;
}

// Each fills the square from -50 to 50.
const SUITS = {
  c: mirrored("0 -50, 22 -50 31 -27 17 -11, 34 -20 50 -8 50 9, 50 35 16 41 4 16, 5 33 9 43 19 50, 0 50"),
  d: mirrored("0 -52, 12 -32 26 -14 41 0, 26 14 12 32 0 52"),
  h: mirrored("0 -25, 7 -55 48 -55 48 -19, 48 6 16 22 0 50"),
  s: mirrored("0 -50, 14 -26 46 -12 46 12, 46 36 14 40 4 19, 5 34 9 43 19 50, 0 50"),
};

/** A suit's sign around a point, in the current colour. */
export function pip(suit, x, y, size, upsideDown = false) {
  const scale = size / 100;
  const transform = `translate(${x} ${y}) scale(${scale} ${upsideDown ? -scale : scale})`;
  return svg("path", { d: SUITS[suit], transform, fill: "currentColor" });
}

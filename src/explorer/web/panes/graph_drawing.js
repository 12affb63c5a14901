// Draws a control-flow graph: blocks as HTML, so that their lines behave like any others, over edges in SVG.

import { Graph, layout } from "@dagrejs/dagre";
import { element, svgElement } from "../dom.js";

/** @import { Edge } from "../data.js" */
/** @typedef {{x: number, y: number}} Point */

const LABEL_CHARACTER_WIDTH = 7;
const MAX_LABEL_LENGTH = 24;

/** @type {(a: Point, b: Point) => string} */
const between = (a, b) => `${(a.x + b.x) / 2},${(a.y + b.y) / 2}`;

/** A smooth line from the first point to the last, which passes near the others. @param {Point[]} points */
function curveThrough(points) {
  const bends = points
    .slice(1, -1)
    .map((point, index) => `Q${point.x},${point.y} ${between(point, points[index + 2])}`);
  const last = points[points.length - 1];
  return `M${points[0].x},${points[0].y} L${between(points[0], points[1])} ${bends.join(" ")} L${last.x},${last.y}`;
}

/** The head of an arrow that ends a line of points. @param {Point[]} points */
function arrowHead(points) {
  const [from, to] = points.slice(-2);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svgElement("polygon", {
    points: "0,0 -9,-4 -9,4",
    transform: `translate(${to.x} ${to.y}) rotate(${degrees})`,
  });
}

/** @type {(edge: Edge) => string} */
function labelOf({ label, isBack }) {
  const short = label.length > MAX_LABEL_LENGTH ? `${label.slice(0, MAX_LABEL_LENGTH)}…` : label;
  return isBack ? `${short} ↺ back`.trim() : short;
}

/** A loop of one block, on its right side. @type {(node: {x: number, y: number, width: number}) => Point[]} */
function loopBeside({ x, y, width }) {
  const side = x + width / 2;
  return [
    [0, 12],
    [30, 16],
    [30, -16],
    [0, -12],
  ].map(([right, down]) => ({ x: side + right, y: y + down }));
}

/**
 * Lays out blocks that are already in `canvas`, and adds their edges.
 * @param {HTMLElement} canvas
 * @param {HTMLElement[]} blocks
 * @param {Edge[]} edges
 */
export function drawGraph(canvas, blocks, edges) {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ nodesep: 28, ranksep: 36, edgesep: 16, marginx: 16, marginy: 16 });
  for (const [index, block] of blocks.entries())
    graph.setNode(String(index), { width: block.offsetWidth, height: block.offsetHeight });
  // A back edge is given to the library reversed, so that each loop's head stays above its body.
  const keys = edges.map((edge, index) => {
    const [v, w] = (edge.isBack ? [edge.to, edge.from] : [edge.from, edge.to]).map(String);
    const width = labelOf(edge).length * LABEL_CHARACTER_WIDTH + (v === w ? 40 : 0);
    graph.setEdge(v, w, { width, height: 14, labelpos: "c", weight: edge.isBack ? 1 : 2 }, String(index));
    return { v, w, name: String(index) };
  });
  layout(graph);

  for (const [index, block] of blocks.entries()) {
    const { x, y, width, height } = graph.node(String(index));
    block.style.left = `${x - width / 2}px`;
    block.style.top = `${y - height / 2}px`;
  }
  const { width, height } = graph.graph();
  const picture = svgElement("svg", { width, height });
  for (const [index, edge] of edges.entries()) {
    const placed = graph.edge(keys[index]);
    const isLoop = edge.from === edge.to;
    /** @type {Point[]} */
    const points = isLoop
      ? loopBeside(graph.node(String(edge.from)))
      : edge.isBack
        ? placed.points.toReversed()
        : placed.points;
    const group = svgElement("g", { class: edge.isBack ? "edge back" : "edge" });
    group.append(svgElement("path", { d: curveThrough(points) }), arrowHead(points));
    if (labelOf(edge)) {
      const place = isLoop ? { x: points[1].x + 4, y: points[1].y - 16 } : { x: placed.x, y: placed.y };
      group
        .appendChild(svgElement("text", { ...place, "text-anchor": isLoop ? "start" : "middle" }))
        .append(labelOf(edge));
    }
    picture.append(group);
  }
  canvas.prepend(element("div", "edges", picture));
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
}

// Where everyone stands, what is in the way, and who holds whom.

import { fill, h, own, svg } from "./dom.js";
import { direction, health, isDown } from "./fold.js";
import { initials, wayOf, words } from "./words.js";

// Browsers lay out text badly at sizes below one unit, so a square is many units wide.
const CELL = 100;
const SHAPE = 5 / 3;
// Around the combatants, a player needs this many squares in view to move to.
const ROOM = [2, 1];
const SLACK = 1.4;
const CROWD = 12;
const STEADY_SQUARES = 17;
const RULED_SQUARES = 120;

/**
 * In an arena it is `playing`, with the combatants who are the reader's own. It then gives the board and its legend
 * apart, and the board follows the combatants and takes clicks.
 */
export function grid(replay, playing) {
  const [reach, floor, zones, plan, ropes, tokens, labels] = Array.from({ length: 7 }, () => svg("g"));
  const board = svg("svg", { class: "board", role: "img", onclick: pick }, reach, floor, zones, plan, ropes, tokens, labels);
  const legend = h("ul", { class: "holds", "aria-label": "Holds, zones and dropped items" });
  const element = playing ? board : h("figure", { class: "card" }, h("figcaption", null, "Positions and holds"), board, legend);
  let whole, view;
  let drawn = new Map();

  function pick({ clientX, clientY, target }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());
    const who = replay.state.combatants.get(target.closest(".token")?.dataset.id);
    if (!replay.inThePast) replay.aim?.pick(who?.position ?? [Math.round(x / CELL), Math.round(y / CELL)], who?.id);
  }

  replay.watch(["aim", "cursor"], () => {
    const aim = replay.inThePast ? null : replay.aim;
    const distinct = new Map(aim?.reaches.map((each) => [`${each.from} ${each.squares}`, each]));
    board.classList.toggle("aiming", Boolean(aim));
    fill(reach, svg("g", { class: "reaches" }, [...distinct.values()].map(({ from, squares }) => around(from, squares, "reach"))));
    fill(plan, aim?.square && around(aim.square, 0, "picked"),
      aim?.area?.map((square) => around(square, 0, "area")), aim?.marked && planned(aim.marked, replay.latest));
  });

  replay.watch(["events"], () => {
    const { bounds } = replay.latest;
    const field = bounds && { ...frame(bounds), bounded: true };
    whole = field?.width <= STEADY_SQUARES ? field : frame(replay.events.flatMap(squaresIn), 1);
    element.classList.toggle("crowded", replay.latest.combatants.size > CROWD);
  });

  replay.watch(["cursor"], () => {
    const { state } = replay;
    const present = [...state.combatants.values()].filter((who) => who.present);
    // The view stays still if all of the fight fits in it. Otherwise it follows the combatants.
    const steady = whole.bounded || (!playing && whole.width <= STEADY_SQUARES) || !present.length;
    const corners = ({ position: [x, y] }) => [[x - ROOM[0], y - ROOM[1]], [x + ROOM[0], y + ROOM[1]]];
    const fitting = steady ? whole : playing ? frame(present.flatMap(corners)) : frame(present.map((who) => who.position), 1);
    // A board that shifts at every step is hard to follow and to tap.
    const serves = playing && !steady && view?.width <= fitting.width * SLACK && present.every((who) => hasRoom(who.position, view));
    if (!serves) view = fitting;
    const box = [view.x, view.y, view.width, view.height].map((n) => n * CELL).join(" ");
    if (board.getAttribute("viewBox") !== box) {
      board.setAttribute("viewBox", box);
      fill(floor, state.bounds && outside(state.bounds, view), ruling(view), obstacles(state.obstacles));
    }
    const spots = arrange(present, view);
    const { pending, turn } = state;
    const involved = playing && !replay.inThePast ? new Set(pending || turn ? [pending?.actor ?? turn] : playing.mine) : replay.involved();
    fill(ropes, state.ground.map(dropped), state.holds.map((hold) => rope(hold, spots, replay)));
    const names = [...new Set(state.zones.map(({ zone }) => zone))];
    fill(zones, state.zones.map((each) => zoneShape(each, replay, view)));
    fill(labels, state.holds.filter((hold) => hold.position).map((hold) => positionLabel(hold, spots)));
    // Most events change one token or none, and laying out the others again is what takes time.
    const before = drawn;
    drawn = new Map(present.map((who) => {
      const [spot, lit] = [spots.get(who.id), involved.has(who.id)];
      const look = JSON.stringify([who.id, who.machines, who.surrendered, who.facing, who.pools, spot, lit]);
      return [look, before.get(look) ?? tokens.appendChild(token(who, spot, replay, lit))];
    }));
    for (const [look, stale] of before) if (!drawn.has(look)) stale.remove();
    const places = present.map((who) => `${who.name} at ${who.position.join(", ")}${facingWords(who)}`);
    board.setAttribute("aria-label", `The grid: ${places.join("; ")}`);
    fill(legend,
      state.holds.map((hold) =>
        h("li", { class: replay.colour(hold.holder) },
          own(replay.name(hold.holder)), " holds ", own(replay.name(hold.held)),
          ` by the ${words(hold.part)}: `, h("b", null, words(hold.state), hold.position && `, ${words(hold.position)}`))),
      names.map((name) => h("li", { class: ["zone", zoneColour(name, replay)] }, h("b", null, words(name)), " ", replay.meaningOf(name))),
      state.ground.map(({ item, position }) =>
        h("li", null, "The ", own(item), ` lies at [${position.join(", ")}]`)));
  });

  return playing ? [board, legend] : element;
}

const hasRoom = ([x, y], view) =>
  Math.min(x - view.x, view.x + view.width - x, y - view.y, view.y + view.height - y) >= 1.4;

function around([x, y], squares, kind) {
  const side = (2 * squares + 1) * CELL;
  return svg("rect", { class: kind, x: x * CELL - side / 2, y: y * CELL - side / 2, width: side, height: side });
}

/** What a marked choice would do: where it leads, which way it turns, and what it is aimed at. */
function planned({ command }, { combatants }) {
  const { actor, target, to, then_to: thenTo, onto, face } = command;
  const here = combatants.get(actor).position;
  const centre = onto ?? combatants.get(target)?.position;
  const ahead = face && direction(here, face).map((n, axis) => here[axis] + n);
  return [face ? ahead : to, thenTo, centre].filter(Boolean).map((square) => around(square, 0, "planned"));
}

const facingWords = ({ facing }) => (facing ? `, facing ${wayOf(facing)}` : "");

function squaresIn({ type, data }) {
  if (type === "created") return data.combatants.map((entrant) => entrant.position);
  if (type === "joined") return [data.combatant.position];
  if (type === "zone") return data.squares?.length <= STEADY_SQUARES ? data.squares : [];
  return type === "moved" ? [data.to] : [];
}

/** The squares to show: all of these, with a margin, in the board's shape. */
function frame(squares, margin = 0) {
  const span = (axis) => squares.reduce(
    ([low, high], square) => [Math.min(low, square[axis]), Math.max(high, square[axis])],
    squares.length ? [Infinity, -Infinity] : [0, 0]);
  const [[left, right], [top, bottom]] = [span(0), span(1)];
  const longest = Math.max(right - left + 1, (bottom - top + 1) * SHAPE);
  const width = Math.max(5, longest * 1.06 + 0.6 + margin);
  const height = width / SHAPE;
  return { x: (left + right - width) / 2, y: (top + bottom - height) / 2, width, height };
}

function ruling({ x, y, width, height }) {
  if (width > RULED_SQUARES) return null;
  const lines = [];
  const labels = [];
  const every = Math.ceil(width / 14);
  const label = (n, atX, atY) => n % every === 0 &&
    svg("text", { class: "axis", x: atX * CELL, y: atY * CELL, "font-size": width * 2.6 }, n);
  for (let n = Math.floor(x); n <= x + width; n++) {
    lines.push(`M${(n + 0.5) * CELL} ${y * CELL}v${height * CELL}`);
    if (n > x + width / 20 && n < x + width * 0.97) labels.push(label(n, n, y + width / 40));
  }
  for (let n = Math.floor(y); n <= y + height; n++) {
    lines.push(`M${x * CELL} ${(n + 0.5) * CELL}h${width * CELL}`);
    if (n > y + width / 20 && n < y + height * 0.96) labels.push(label(n, x + width / 40, n));
  }
  return [svg("path", { class: "ruling", d: lines.join("") }), labels];
}

function obstacles(squares) {
  const block = ([x, y]) => `M${x * CELL - 47} ${y * CELL - 47}h94v94h-94z`;
  return squares.length > 0 &&
    svg("path", { class: "obstacles", d: squares.map(block).join("") }, svg("title", null, "Obstacle"));
}

// The first teams' colours are left out, and so is the grey of obstacles.
const ZONE_COLOURS = [5, 6, 2, 4, 3];

const zoneColour = (name, { created }) =>
  `team-${ZONE_COLOURS[Object.keys(created.content?.zones ?? {}).indexOf(name) % ZONE_COLOURS.length]}`;

/** Its name is on a square that is in view and, if there is one, free. */
function zoneShape({ zone, squares, blocks }, replay, view) {
  const d = squares.map(([x, y]) => `M${x * CELL - 48} ${y * CELL - 48}h96v96h-96z`).join("");
  const taken = new Set([...replay.state.combatants.values()].map((who) => String(who.position)));
  const offCentre = ([x, y]) => Math.hypot(x - view.x - view.width / 2, y - view.y - view.height / 2) + view.width * taken.has(`${x},${y}`);
  const [x, y] = squares.reduce((best, square) => (offCentre(square) < offCentre(best) ? square : best));
  return svg("g", { class: ["zone", zoneColour(zone, replay), blocks && "blocks"] },
    svg("title", null, words(zone)), svg("path", { d }), svg("text", { x: x * CELL, y: y * CELL + 10 }, words(zone)));
}

function positionLabel({ held, position }, spots) {
  const spot = spots.get(held);
  return spot && svg("text", { class: "position", x: spot.x, y: spot.y - 54 }, words(position));
}

function outside([one, other], view) {
  const box = (x, y, width, height) => `M${x * CELL} ${y * CELL}h${width * CELL}v${height * CELL}h${-width * CELL}z`;
  const [[x, width], [y, height]] = [0, 1].map((axis) =>
    [Math.min(one[axis], other[axis]) - 0.5, Math.abs(one[axis] - other[axis]) + 1]);
  const far = 4 * Math.max(view.width, width, height) + Math.abs(view.x - x) + Math.abs(view.y - y);
  const d = box(x - far, y - far, 3 * far, 3 * far) + box(x, y, width, height);
  return svg("path", { class: "outside", d }, svg("title", null, "Out of bounds"));
}

/** Those who share a square are set side by side in it. */
function arrange(combatants, view) {
  const size = CELL * Math.max(1, view.width / 24);
  const spots = new Map();
  for (const crowd of Map.groupBy(combatants, (who) => who.position.join()).values()) {
    const columns = Math.ceil(Math.sqrt(crowd.length));
    const lines = Math.ceil(crowd.length / columns);
    // A pair, as in a hold, may spill over a little, so that both can still be read.
    const pitch = size / (crowd.length === 2 ? 1.5 : columns);
    crowd.forEach(({ id, position: [x, y] }, n) => spots.set(id, {
      x: x * CELL + ((n % columns) - (columns - 1) / 2) * pitch,
      y: y * CELL + (Math.floor(n / columns) - (lines - 1) / 2) * pitch,
      radius: pitch * (columns > 1 ? 0.4 : 0.34),
    }));
  }
  return spots;
}

function token(who, { x, y, radius }, replay, involved) {
  const prone = who.machines.posture === "prone";
  const out = isDown(who) || who.surrendered;
  const part = Math.max(0, health(who));
  return svg("g", {
    class: ["token", replay.colour(who.id), out && "out"], "data-id": who.id,
    transform: `translate(${x} ${y}) scale(${radius / 40})`,
  },
  svg("title", null, `${who.name} at [${who.position.join(", ")}]${facingWords(who)}`),
  involved && svg("ellipse", { class: "halo", rx: prone ? 56 : 50, ry: prone ? 37 : 50 }),
  who.facing && !out && svg("path", {
    class: "facing", d: "M58 0L34 20V-20z", transform: `rotate(${(Math.atan2(who.facing[1], who.facing[0]) * 180) / Math.PI})`,
  }),
  svg("ellipse", { class: "body", rx: prone ? 46 : 40, ry: prone ? 27 : 40 }),
  svg("text", null, initials(who.name)),
  !out && part < 1 && svg("g", { class: "health" }, [1, part].map((each) => svg("rect", { x: -34, y: 44, width: 68 * each, height: 9, rx: 4 }))));
}

function rope(hold, spots, replay) {
  const [from, to] = [spots.get(hold.holder), spots.get(hold.held)];
  return from && to && svg("g", { class: ["rope", replay.colour(hold.holder)] },
    svg("path", { d: `M${from.x} ${from.y}L${to.x} ${to.y}` }),
    svg("circle", { cx: to.x, cy: to.y, r: to.radius * 1.42 }));
}

const dropped = ({ item, position: [x, y] }) =>
  svg("path", { class: "dropped", d: `M${x * CELL + 36} ${y * CELL + 26}l10 10-10 10-10-10z` },
    svg("title", null, item));

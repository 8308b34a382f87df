// Draws the games in which stones are sown. Spot (x, y) is pit x of player y.

/** @import { LastMove, Spot, View } from '../messages.js' */
/** @import { Box } from './camera.js' */
/** @import { DrawOptions, Painter } from './types.js' */
/** @import { Point } from './pieces.js' */
import { fill, svg } from '../dom.js';
import { count } from '../words.js';
import { animate, tween } from './motion.js';
import { at, PEBBLE_PAINTS } from './pieces.js';

const PITCH = 120;
const PIT_RADIUS = 52;
/** From the middle of the board to a row, to its counts, to the edge, and to the labels beyond. */
const [ROW, COUNTS, EDGE, LABELS] = [76, 155, 184, 220];
const MAX_PEBBLES = { pit: 24, store: 56 };
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const HOP_MS = 130;
const MAX_SOWING_MS = 2600;

/**
 * A heap that keeps its pebbles in place as it grows.
 * @param {number} stones @param {number} seed @param {boolean} [isStore]
 */
function heap(stones, seed, isStore = false) {
  const length = Math.min(stones, isStore ? MAX_PEBBLES.store : MAX_PEBBLES.pit);
  const [wide, high] = isStore ? [9.5, 21] : [13.5, 13.5];
  const layer = isStore ? 20 : 8;
  return Array.from({ length }, (_, index) => {
    const [radius, angle] = [Math.sqrt((index % layer) + 0.4) - 0.1, index * GOLDEN_ANGLE + seed];
    return svg('circle', {
      class: 'pebble',
      cx: wide * radius * Math.cos(angle) * (isStore ? 0.82 : 0.98),
      cy: high * radius * Math.sin(angle) * (isStore ? 1.1 : 0.98),
      r: 12.5,
      fill: `url(#pebble${(index * 2 + seed) % PEBBLE_PAINTS})`,
    });
  });
}

/** @implements {Painter} */
export class PitsPainter {
  #wood = svg('g');
  #marks = svg('g');
  #hand = svg('g');
  /** @type {{heap: SVGGElement, text: SVGTextElement}[]} */
  #holes = [];
  /** The player whose row is at the bottom. */
  #near = 0;
  /** Counts the drawings, so that an animation notices when it is overtaken. */
  #drawing = 0;
  #pits;
  #view;
  overlay = svg('g');
  pans = false;

  /** @param {View} view @param {number[]} holes */
  constructor(view, holes) {
    this.#view = view;
    this.#pits = holes.length / 2 - 1;
    const width = (this.#pits + 2) * PITCH + 44;
    this.bounds = { x: -width / 2, y: -LABELS - 30, width, height: 2 * LABELS + 60 };
    this.element = svg('g', { class: 'pits' }, this.#wood, this.#marks, this.#hand, this.overlay);
  }

  /** @param {Box} box */
  frame(box) {
    return box;
  }

  rulerPixels() {
    return { x: 0, y: 0 };
  }

  /** 1 for the row at the bottom, −1 for the other. @param {number} player */
  #sign(player) {
    return player === this.#near ? 1 : -1;
  }

  /** A store is the pit after the last. @param {Spot} spot */
  centre({ x, y }) {
    const sign = this.#sign(y);
    return { x: sign * (x - (this.#pits - 1) / 2) * PITCH, y: x === this.#pits ? 0 : sign * ROW };
  }

  /** @param {Spot} spot */
  locate(spot) {
    return this.centre(spot);
  }

  /** @param {Spot} spot */
  labelAt(spot) {
    return { x: this.centre(spot).x, y: this.#sign(spot.y) * LABELS };
  }

  /** @param {number} hole */
  #spotOf(hole) {
    return { x: hole % (this.#pits + 1), y: Math.floor(hole / (this.#pits + 1)) };
  }

  /** @param {Point} point */
  spotAt(point) {
    const isStore = Math.abs(point.x) > (this.#pits * PITCH) / 2;
    const y = (isStore ? point.x : point.y) > 0 ? this.#near : 1 - this.#near;
    const x = Math.round((this.#sign(y) * point.x) / PITCH + (this.#pits - 1) / 2);
    return { x: isStore ? this.#pits : Math.max(0, x), y };
  }

  /** @param {Spot} spot @param {number} right @param {number} up */
  step(spot, right, up) {
    const { x } = this.centre(spot);
    const side = spot.x === this.#pits ? (this.#view.mover ?? spot.y) : spot.y;
    return this.spotAt({ x: x + right * PITCH, y: up ? -up : this.#sign(side) });
  }

  home() {
    return this.#view.targets[0]?.spot ?? { x: 0, y: this.#near };
  }

  /** @param {Spot} spot */
  aim({ x, y }) {
    const target = this.#view.targets.find(({ spot }) => spot.x === x && spot.y === y);
    return target ? { ...target, isLegal: true } : null;
  }

  #counts() {
    return this.#view.board.kind === 'pits' ? this.#view.board.holes : [];
  }

  /** @param {Spot} spot */
  describe({ x, y }) {
    const stones = count(this.#counts()[y * (this.#pits + 1) + x], 'stone');
    return `${this.#view.sides[y]}’s ${x === this.#pits ? 'store' : `pit ${x + 1}`}, ${stones}`;
  }

  ghost() {
    return svg('circle', { class: 'chosen', r: PIT_RADIUS });
  }

  /** @param {Spot} spot @param {import('../dom.js').Attributes} attributes */
  #outline(spot, attributes) {
    const high = spot.x === this.#pits ? ROW + PIT_RADIUS : PIT_RADIUS;
    const size = {
      x: -PIT_RADIUS,
      y: -high,
      width: 2 * PIT_RADIUS,
      height: 2 * high,
      rx: PIT_RADIUS,
    };
    return at(this.centre(spot), svg('rect', { ...size, ...attributes }));
  }

  /** @param {View} view @param {DrawOptions} options */
  draw(view, options) {
    this.#view = view;
    this.#near = options.near ?? 0;
    this.#holes = [];
    this.#drawing++;
    this.#marks.removeAttribute('visibility');
    const { x, width } = this.bounds;
    const slab = { x, y: -EDGE, width, height: 2 * EDGE, rx: 56 };
    const holes = this.#counts().flatMap((_, hole) => this.#hole(this.#spotOf(hole)));
    fill(this.#wood, svg('rect', { ...slab, fill: 'url(#walnut)', class: 'slab' }), holes);
    this.#heap(this.#counts());
    const { last, targets } = view;
    fill(this.#hand);
    fill(
      this.#marks,
      last?.spot && this.#outline(last.spot, { class: 'emptied' }),
      options.isPlayable && targets.map(({ spot }) => this.#outline(spot, { class: 'open' })),
      last && this.#caption(last),
    );
  }

  /** @param {Spot} spot */
  #hole(spot) {
    const [centre, sign] = [this.centre(spot), this.#sign(spot.y)];
    const hole = {
      heap: at(centre),
      text: svg('text', { class: 'count', x: centre.x, y: sign * COUNTS }),
    };
    this.#holes.push(hole);
    const name =
      spot.x === this.#pits
        ? svg('text', { class: 'owner', x: centre.x, y: -sign * COUNTS }, this.#view.sides[spot.y])
        : svg('text', { class: 'coordinates', x: centre.x - sign * 46, y: sign * 21 }, spot.x + 1);
    return [
      this.#outline(spot, { class: 'hollow', fill: 'url(#hollow)' }),
      hole.heap,
      hole.text,
      name,
    ];
  }

  /** @param {number[]} counts */
  #heap(counts) {
    for (const [hole, stones] of counts.entries()) {
      const { heap: element, text } = this.#holes[hole];
      if (text.textContent === `${stones}`) continue;
      fill(text, stones);
      fill(element, heap(stones, hole, this.#spotOf(hole).x === this.#pits));
    }
  }

  /**
   * An extra move or a capture, said beside the row that is not to move.
   * @param {LastMove} last
   */
  #caption({ again, captured, player }) {
    if (!again && captured === 0) return null;
    const side = this.#view.sides[player];
    const text = again ? `${side} moves again` : `${side} captures ${captured}`;
    const y = this.#sign(again ? 1 - player : player) * LABELS;
    const pill = svg('rect', { x: -140, y: -24, width: 280, height: 48, rx: 24 });
    const store = this.#outline({ x: this.#pits, y: player }, { class: 'fed' });
    return svg('g', { class: 'news' }, store, at({ x: 0, y }, pill, svg('text', {}, text)));
  }

  /** Carries the stones of the last move from pit to pit. */
  async animate() {
    const { last } = this.#view;
    if (!last) return;
    const drawing = this.#drawing;
    const counts = [...last.before];
    this.#marks.setAttribute('visibility', 'hidden');
    await this.#sow(last, counts, () => drawing === this.#drawing);
    if (drawing === this.#drawing) await this.#gather(last, counts);
    if (drawing !== this.#drawing) return;
    this.#marks.removeAttribute('visibility');
    fill(this.#hand);
    this.#heap(this.#counts());
  }

  /** @param {LastMove} last @param {number[]} counts @param {() => boolean} isShown */
  #sow({ steps }, counts, isShown) {
    const sowings = steps.filter((step) => step.kind === 'sow');
    const hops = sowings.flatMap(({ from: lifted, to: drops }) =>
      drops.map((to, index) => ({
        from: drops[index - 1] ?? lifted,
        to,
        index,
        held: drops.length - index,
      })),
    );
    // Each hop has two events: it begins, perhaps by lifting a pit, and it drops a stone.
    let events = 0;
    return tween(Math.min(MAX_SOWING_MS, 120 + hops.length * HOP_MS), (fraction) => {
      if (!isShown()) return false;
      const time = fraction * hops.length;
      for (; events < Math.min(2 * Math.floor(time) + 1, 2 * hops.length); events++) {
        const { from, to, index } = hops[events >> 1];
        if (events % 2 === 1) counts[to]++;
        else if (index === 0) counts[from] = 0;
      }
      this.#heap(counts);
      const hop = hops[Math.floor(time)];
      if (!hop) return false;
      const [from, to] = [hop.from, hop.to].map((hole) => this.centre(this.#spotOf(hole)));
      const part = time % 1;
      const y = from.y + (to.y - from.y) * part - 26 * Math.sin(Math.PI * part);
      fill(this.#hand, at({ x: from.x + (to.x - from.x) * part, y }, ...heap(hop.held, 0)));
      return true;
    });
  }

  /** @param {LastMove} last @param {number[]} counts */
  #gather({ steps }, counts) {
    this.#heap(counts);
    fill(this.#hand);
    const gathered = steps.filter((step) => step.kind === 'gather');
    const flights = gathered.map(({ from: pit, to: store }) => {
      const [from, to] = [pit, store].map((hole) => this.centre(this.#spotOf(hole)));
      const stones = svg('g', {}, heap(counts[pit], pit));
      this.#hand.append(at(from, stones));
      fill(this.#holes[pit].heap);
      const frames = [{ translate: '0 0' }, { translate: `${to.x - from.x}px ${to.y - from.y}px` }];
      return animate(stones, frames, {
        delay: 200,
        duration: 420,
        easing: 'ease-in-out',
        fill: 'both',
      });
    });
    return Promise.all(flights);
  }
}

// The chances through a game, with the marked moves.

/** @import { MoveReport } from '../messages.js' */
import { GLYPHS, markClass } from '../board/notes.js';
import { svg } from '../dom.js';
import { chancesOf, markName } from '../words.js';

const [WIDTH, HEIGHT, RIM] = [360, 92, 9];

/**
 * @param {MoveReport[]} moves In the order played; the earliest may be missing.
 * @param {{length: number, current: number | null, sides: string[], colours: string[]}} game
 * @param {(number: number) => unknown} onChoose
 */
export function graph(moves, { length, current, sides, colours }, onChoose) {
  const x = (/** @type {number} */ number) => RIM + (number / length) * (WIDTH - 2 * RIM);
  const y = (/** @type {number} */ chances) => RIM + (1 - chances) * (HEIGHT - 2 * RIM);
  /** @param {MoveReport} move @param {'before' | 'after'} when */
  const height = (move, when) => y(chancesOf(move[when], move.player, 1));
  const points = moves.map((move) => `${x(move.number)} ${height(move, 'after')}`);
  const start = moves.length > 0 ? moves[0].number - 1 : length;
  points.unshift(`${x(start)} ${moves[0] ? height(moves[0], 'before') : y(0.5)}`);
  /** @param {number} player */
  const area = (player) =>
    svg('path', {
      class: `area ${colours[player]}`,
      d: `M${x(start)} ${y(player)}L${points.join('L')}L${x(length)} ${y(player)}z`,
    });
  const marks = moves.map((move) => {
    const mark = markName(move.mark);
    const place = {
      class: `glyph ${markClass(mark ?? '')}`,
      transform: `translate(${x(move.number)} ${height(move, 'after')}) scale(.3)`,
    };
    return mark && svg('g', place, svg('circle', { r: 25 }), svg('text', {}, GLYPHS[mark]));
  });
  const element = svg(
    'svg',
    {
      class: 'graph',
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: 'img',
      'aria-label': `${sides[0]}’s chances, move by move`,
    },
    svg('rect', {
      class: 'plot',
      x: RIM,
      y: RIM,
      width: WIDTH - 2 * RIM,
      height: HEIGHT - 2 * RIM,
    }),
    area(0),
    area(1),
    svg('path', { class: 'even', d: `M${RIM} ${y(0.5)}H${WIDTH - RIM}` }),
    current !== null && svg('path', { class: 'now', d: `M${x(current)} 2V${HEIGHT - 2}` }),
    marks,
  );
  // The graph is redrawn as the review goes on, so a whole click may never reach one element.
  element.addEventListener('pointerdown', (event) => {
    const { left, width } = element.getBoundingClientRect();
    const fraction = (((event.x - left) / width) * WIDTH - RIM) / (WIDTH - 2 * RIM);
    onChoose(Math.max(0, Math.min(length, Math.round(fraction * length))));
  });
  return element;
}

// A diagram of the rules page: one move, drawn by the board's own painter.

/** @import { Figure, View } from '../messages.js' */
import { html, svg } from '../dom.js';
import { picture } from './painter.js';
import { at } from './pieces.js';

/** @param {Figure<View>} figure */
export function diagram({ caption, before, after, spot }) {
  const framed = before ?? after;
  if (!framed) return null;
  const { board } = framed;
  // Both pictures have one frame, though the move may add and remove stones.
  const spots = board.kind === 'grid' ? [...board.stones, ...board.barred] : [];
  const frame = spot ? [...spots, spot] : spots;
  /** @param {View | null} view @param {SVGElement | null} mark */
  const draw = (view, mark) =>
    view &&
    picture(view, true, {
      frame,
      over: (painter) => mark && spot && at(painter.centre(spot), mark),
    });
  const ring = () =>
    svg('circle', { class: 'pointed', r: board.kind === 'pits' ? 56 : before ? 40 : 50 });
  const cross = svg('path', { class: 'foul', d: 'M-24-24L24 24M-24 24L24-24' });
  const arrow = before && after && html('span', { class: 'arrow', 'aria-hidden': 'true' }, '→');
  return html(
    'figure',
    { class: `diagram of-${board.kind}${arrow ? ' pair' : ''}` },
    html(
      'div',
      {},
      draw(before, after ? ring() : cross),
      arrow,
      draw(after, before ? null : ring()),
    ),
    html('figcaption', {}, caption),
  );
}

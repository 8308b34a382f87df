// A game in play. It shows only what the server has saved.

/** @import { Screen } from '../main.js' */
/** @import { Action, Table, Terms, View, Which } from '../messages.js' */
/** @import { Ply } from '../tree.js' */
import { go, link, note } from '../address.js';
import { Board } from '../board/board.js';
import { mayMove } from '../board/motion.js';
import { spotOf } from '../board/notes.js';
import { defaultGame, taglineOf } from '../catalog.js';
import { fill, html } from '../dom.js';
import { announce, reasonOf, toast } from '../notices.js';
import { Clocks } from '../parts/clocks.js';
import { MoveList, moveField } from '../parts/moves.js';
import { Players } from '../parts/players.js';
import { heading, layout } from '../parts/table.js';
import { button, keepingFocus, linkButton, preference } from '../parts/widgets.js';
import { ask, connection } from '../socket.js';
import { pause, succession } from '../tasks.js';
import { end, follow, grow, movesTo } from '../tree.js';
import { assessment, result, sentence, state } from '../words.js';

/** The waits before the server's moves, so that each can be followed. */
const PACE_MS = { reply: 120, watched: 450, pass: 700 };

/** @param {Terms} terms */
function linkTo({ game, position, seats, clock, swapped }) {
  return link('play', { game, position, seats: seats.join(), clock: clock?.join('_'), swapped });
}

/**
 * A player's name on its card: `You`, `Level 3`, or null where the side's name is enough.
 * @param {string} name As in the record. @param {boolean} isAlone Whether only one person plays.
 */
function shortName(name, isAlone) {
  if (name === 'Human') return isAlone ? 'You' : null;
  return name.replace(/^Plyforge (l|c)/, (_, it) => it.toUpperCase());
}

/** @param {URLSearchParams} query @returns {Which} */
function whichOf(query) {
  const saved = query.get('id');
  if (saved) return { saved };
  const [first = 'human', second = '3'] = query.get('seats')?.split(',') ?? [];
  const [initial, increment = 0] =
    query
      .get('clock')
      ?.split('_')
      .map((it) => Number(it) || 0) ?? [];
  return {
    fresh: {
      game: query.get('game') ?? defaultGame(),
      position: query.get('position') ?? 'start',
      seats: [first, second],
      clock: initial === undefined ? null : [initial, increment],
      swapped: query.has('swapped'),
    },
  };
}

/** @param {URLSearchParams} query @param {AbortSignal} scope @returns {Promise<Screen>} */
export async function play(query, scope) {
  const which = whichOf(query);
  const table = await ask('play', { which, stamp: '', action: { kind: 'look' } }, scope);
  return { title: table.view.title, element: new Play(which, table, scope).element };
}

class Play {
  #players = new Players();
  #status = html('div', { class: 'status' });
  #actions = html('div', { class: 'actions even' });
  #numbers = preference('Move numbers', 'numbers', () => this.#browse(this.#ply));
  #root = grow([]);
  /** The ply on the board, which is not the last while the player looks back. */
  #ply = this.#root;
  #isPaused = false;
  #isAsking = false;
  #which;
  #table;
  #board;
  #moves;
  #clocks;
  #nextTurn;
  #nextLook;

  /** @param {Which} which @param {Table} table @param {AbortSignal} scope */
  constructor(which, table, scope) {
    this.#which = which;
    this.#table = table;
    this.#nextTurn = succession(scope);
    this.#nextLook = succession(scope);
    const onMove = (/** @type {string} */ move) => this.#move(move);
    this.#board = new Board(table.view, { onMove });
    this.#moves = new MoveList(table.view, (ply) => this.#browse(ply), scope);
    // The server keeps the engine's time itself.
    this.#clocks = new Clocks(
      (player) => this.#isHuman(player) && this.#send({ kind: 'flag' }),
      scope,
    );
    const controls = html(
      'div',
      { class: 'controls' },
      this.#moves.buttons,
      moveField(onMove),
      table.view.board.kind === 'grid' && this.#numbers.element,
    );
    this.element = layout({
      top: [heading(table.view), this.#players.element],
      stage: [this.#board.element],
      panel: [this.#status, this.#actions, this.#moves.element, controls],
    });
    // Another tab or the terminal may have gone on with this game.
    const refresh = () =>
      this.#isAsking || document.hidden || connection.isLost || this.#send({ kind: 'look' });
    connection.addEventListener('change', refresh, { signal: scope });
    document.addEventListener('visibilitychange', refresh, { signal: scope });
    this.#take(table, true);
  }

  /** @param {number | null} player */
  #isHuman(player) {
    return player !== null && this.#table.terms.seats[player] === 'human';
  }

  #humans() {
    return [0, 1].filter((player) => this.#isHuman(player));
  }

  #mover() {
    return this.#table.ending ? null : this.#table.view.mover;
  }

  #isPlayable() {
    return this.#isHuman(this.#mover()) && !this.#table.automatic && this.#ply === end(this.#root);
  }

  #manner() {
    const humans = this.#humans();
    const near = humans.length === 1 ? humans[0] : this.#table.view.near;
    return {
      isPlayable: this.#isPlayable(),
      numbersAfter: this.#numbers.isOn ? 0 : Infinity,
      near,
    };
  }

  /** @param {string} move */
  #move(move) {
    if (this.#isPlayable() && !this.#isAsking)
      return this.#send({ kind: 'move', move, seconds: this.#clocks.stop() });
    if (this.#ply !== end(this.#root)) return toast('go to the last position to play on');
    toast(this.#table.ending ? 'the game is over' : 'it is not your turn');
  }

  /** @param {Action} action */
  async #send(action) {
    this.#isAsking = true;
    if (action.kind !== 'advance' && action.kind !== 'look') {
      this.#clocks.stop();
      this.#board.lock();
    }
    let table = this.#table;
    try {
      table = await ask(
        'play',
        { which: this.#which, stamp: table.stamp, action },
        this.#nextTurn(),
      );
    } catch (error) {
      toast(reasonOf(error));
      // Asking again at once would only be refused again.
      this.#isPaused ||= action.kind === 'advance' || action.kind === 'flag';
    }
    this.#isAsking = false;
    this.#take(table, action.kind === 'takeBack');
  }

  /**
   * @param {Table} table
   * @param {boolean} mustFollow Whether to leave a ply that the player has gone back to.
   */
  async #take(table, mustFollow) {
    const [signal, was, seen] = [this.#nextTurn(), this.#table, this.#ply];
    const follows = mustFollow || seen === end(this.#root);
    this.#table = table;
    this.#root = grow(table.steps);
    if (table.id && table.id !== was.id) {
      this.#which = { saved: table.id };
      note(link('play', { id: table.id }));
    }
    const isNew = table.steps.length === was.steps.length + 1;
    if (table.stamp !== was.stamp) {
      const outcome = table.ending ? result(table.ending, table.view.sides) : state(table.view);
      announce([isNew && (table.view.last?.text ?? ''), outcome].filter(Boolean).join('. '));
    }
    if (table.left) this.#clocks.set(table.left, `${table.id} ${table.stamp}`);
    this.#moves.draw(this.#root);
    await this.#browse(
      follows ? end(this.#root) : follow(this.#root, movesTo(seen)),
      isNew && follows,
    );
    if (signal.aborted || this.#isPaused) return;
    const mover = this.#mover();
    if (table.left && table.id && mover !== null && !table.view.pass) this.#clocks.start(mover);
    if (!table.automatic) return;
    const pace = this.#humans().length === 0 ? PACE_MS.watched : mayMove() ? PACE_MS.reply : 0;
    await pause(table.view.pass ? PACE_MS.pass : pace, signal);
    this.#send({ kind: 'advance' });
  }

  /** Settles when the last move has been played out. @param {Ply} ply @param {boolean} [isNew] */
  async #browse(ply, isNew = ply.parent === this.#ply) {
    const signal = this.#nextLook();
    const { terms, view: last } = this.#table;
    this.#ply = ply;
    this.#moves.select(ply);
    this.#drawPanel();
    if (ply === end(this.#root)) return this.#display(last, isNew);
    this.#board.lock();
    // The game does not wait for a look back.
    ask('view', { ...terms, moves: movesTo(ply) }, signal).then((view) =>
      this.#display(view, isNew),
    );
  }

  /** @param {View} view @param {boolean} isNew */
  #display(view, isNew) {
    const { names, left } = this.#table;
    const isAlone = this.#humans().length === 1;
    const shown = names.map((name) => shortName(name, isAlone));
    this.#players.show(
      view,
      shown,
      view === this.#table.view ? this.#mover() : view.mover,
      left ? this.#clocks.elements : [],
    );
    return this.#board.show(view, this.#manner(), isNew);
  }

  #headline() {
    const { ending, view } = this.#table;
    const humans = this.#humans();
    if (ending) return result(ending, view.sides);
    if (this.#isPaused) return 'Paused';
    const side = view.sides[view.mover ?? 0];
    if (view.pass) return `${side} must pass`;
    if (!this.#isHuman(view.mover)) return `${side} is thinking…`;
    if (view.last?.again) return humans.length === 1 ? 'Your move again' : `${side} moves again`;
    return humans.length === 1 ? 'Your move' : state(view);
  }

  #detail() {
    const { ending, view } = this.#table;
    const humans = this.#humans();
    if (this.#ply !== end(this.#root))
      return `Looking back at ${this.#ply.parent ? `move ${this.#ply.ply}` : 'the start'}`;
    if (ending?.winner != null && humans.length === 1)
      return ending.winner === humans[0] ? 'You won' : 'The review shows where it turned';
    if (view.last && !view.prompt) return view.last.text;
    const lead = view.last ? sentence(view.last.text) : taglineOf(view.game);
    return `${lead} ${view.prompt ?? ''}`;
  }

  /** @param {string} [detail] */
  #drawPanel(detail = this.#detail()) {
    const { ending, warning } = this.#table;
    this.#status.classList.toggle('ended', ending !== null);
    fill(
      this.#status,
      html('strong', {}, this.#headline()),
      html('p', {}, sentence(detail)),
      warning && html('p', { class: 'fault' }, `This game is not saved: ${warning}`),
    );
    keepingFocus(this.#actions, () => fill(this.#actions, this.#buttons()));
  }

  #buttons() {
    const { id, terms, ending, revocable, steps } = this.#table;
    const study = id
      ? { saved: id }
      : {
          game: terms.game,
          position: terms.position,
          moves: steps.map((it) => it.move).join(' '),
          swapped: terms.swapped,
        };
    const analyse = linkButton('Analyse', link('analyse', study), 'search');
    const isWatched = this.#humans().length === 0;
    const takeBack =
      !isWatched &&
      button('Take back', () => this.#send({ kind: 'takeBack' }), {
        icon: 'undo',
        disabled: !revocable,
      });
    if (ending) {
      const review = () => go(link('analyse', { ...study, review: true }));
      const rematch = () => go(linkTo({ ...terms, seats: [terms.seats[1], terms.seats[0]] }));
      const options = /** @type {const} */ ({
        icon: 'graph',
        class: 'primary',
        disabled: steps.length === 0,
      });
      return [
        button('Review', review, options),
        button('Rematch', rematch, { icon: 'again' }),
        takeBack,
        analyse,
      ];
    }
    const toggle = () => {
      this.#isPaused = !this.#isPaused;
      this.#send({ kind: 'look' });
    };
    const halt = button(this.#isPaused ? 'Resume' : 'Pause', toggle, {
      icon: this.#isPaused ? 'play' : 'pause',
    });
    if (isWatched || this.#isPaused) return [halt, analyse];
    return [
      button('Hint', () => this.#hint(), { icon: 'hint', disabled: !this.#isPlayable() }),
      takeBack,
      button('Resign', () => this.#send({ kind: 'resign' }), {
        icon: 'flag',
        disabled: steps.length === 0,
      }),
      analyse,
    ];
  }

  async #hint() {
    const { terms, view } = this.#table;
    this.#drawPanel('Looking for a hint…');
    const { worth, lines } = await ask(
      'hint',
      { ...terms, moves: movesTo(this.#ply) },
      this.#nextLook(),
    );
    const [[move]] = lines[0].moves;
    const words = `Hint: ${move}. ${assessment(worth, view.sides)}`;
    this.#board.annotate({ hint: move });
    this.#board.reveal(spotOf(view, move));
    this.#drawPanel(words);
    announce(words);
  }
}

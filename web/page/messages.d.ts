// Generated from src/messages by `UPDATE_TYPES=1 cargo test -p plyforge-web`.
// These messages are private: any version may change them.

export type Action = { "kind": "look" } | { "kind": "move", move: string, seconds: number, } | { "kind": "advance" } | { "kind": "takeBack" } | { "kind": "resign" } | { "kind": "flag" };

export type Answer = { "kind": "rules", "data": Rules } | { "kind": "view", "data": View } | { "kind": "compose", "data": View } | { "kind": "sheet", "data": Sheet } | { "kind": "play", "data": Table } | { "kind": "games", "data": Shelved } | { "kind": "delete", "data": null } | { "kind": "hint", "data": Findings } | { "kind": "analyse", "data": Findings } | { "kind": "review", "data": Report };

export type Ask = { "kind": "rules", "data": string } | { "kind": "view", "data": Place } | { "kind": "compose", "data": Draft } | { "kind": "sheet", "data": Source } | { "kind": "play", "data": Turn } | { "kind": "games", "data": number } | { "kind": "delete", "data": string } | { "kind": "hint", "data": Place } | { "kind": "analyse", "data": Inquiry } | { "kind": "review", "data": string };

export type Board = { "kind": "grid" } & Grid | { "kind": "pits", holes: Array<number>, };

export type ClientMessage = { id: number, ask: Ask | null, };

export type Concession = "resignation" | "time";

export type Contents = { "kind": "one", sheet: Sheet, } | { "kind": "many", games: Array<Listed>, more: boolean, fault: string | null, } | { "kind": "ambiguous", games: Array<string>, };

export type Draft = { game: string, stones: Array<Stone>, holes: Array<number>, captured: [number, number], mover: number, };

export type Ending = {
/**
 * None in a draw.
 */
winner: number | null, by: Concession | null, };

export type Exported = { format: string, text: string,
/**
 * What the format has no place for.
 */
lacks: Array<string>, };

export type Findings = { worth: Worth, lines: Array<Line>, depth: number,
/**
 * Nodes a second.
 */
speed: number, };

export type Grid = { look: Look,
/**
 * The names of the columns and of the rows; none on a board with no edge.
 */
axes: [Array<string>, Array<string>] | null, stones: Array<Stone>, winning: Array<Spot>, fouls: Array<Target>,
/**
 * The empty points that an opening rule closes.
 */
barred: Array<Spot>, };

export type Handful = { lifted: number, drops: Array<number>, };

export type Inquiry = { place: Place,
/**
 * Whether to search for minutes rather than seconds.
 */
deep: boolean, };

export type Judged = { number: number, player: number, mark: string | null, before: Worth, after: Worth,
/**
 * The best line found.
 */
best: Array<string>, };

export type Key = { name: string, value: string, usual: string,
/**
 * In words.
 */
accepts: string,
/**
 * The values, if they are a few words.
 */
choices: Array<string>,
/**
 * The least and the most, if the value is a number.
 */
range: [number, number] | null, };

export type Last = { move: string, player: number,
/**
 * None for a pass.
 */
spot: Spot | null, flipped: Array<Spot>, captured: Array<Spot>, sowing: Sowing | null, };

export type Line = { worth: Worth,
/**
 * Each move with its player. Never empty.
 */
moves: Array<[string, number]>, };

export type Listed = {
/**
 * Its place in the file, from 1.
 */
number: number, title: string, detail: string, readable: boolean, };

export type Look = "rack" | "squares" | "points";

export type Place = { game: string, position: string, moves: Array<string>,
/**
 * Whether each player has the other's usual colour.
 */
swapped: boolean, };

export type Report = { moves: Array<Judged>, accuracy: [number | null, number | null],
/**
 * The number of the move that decided the game.
 */
deciding: number | null, };

export type Rules = {
/**
 * In the standard spelling.
 */
game: string, keys: Array<Key>, };

export type Saved = { id: string,
/**
 * Seconds since 1970.
 */
modified: number, summary: Summary | null,
/**
 * Why there is no summary.
 */
damage: string | null, };

export type ServerMessage = { "state": "progress", id: number, answer: Answer, } | { "state": "done", id: number, answer: Answer, } | { "state": "refused", id: number, reason: string, };

export type Sheet = { game: string,
/**
 * Where the moves start.
 */
position: string, swapped: boolean,
/**
 * The record in JSON Lines, less its moves, comments and variations.
 */
head: string, players: [string | null, string | null],
/**
 * The date and the tags, by name.
 */
facts: Array<[string, string]>, ending: Ending | null,
/**
 * What is said of the start.
 */
comment: string,
/**
 * Each comes after its parent, and a line's own move before its variations.
 */
steps: Array<Step>, warnings: Array<string>, };

export type Shelved = { games: Array<Saved>, more: boolean, };

export type Source = { "saved": string } | { "place": Place };

export type Sowing = { before: Array<number>, handfuls: Array<Handful>,
/**
 * Each pit that is then emptied, with the store that it goes to.
 */
gathered: Array<[number, number]>, captured: number, again: boolean, };

export type Spot = { x: number, y: number, };

export type Step = {
/**
 * 0 for the start; the steps count from 1.
 */
parent: number, move: string, player: number, comment: string, foul: boolean, };

export type Stone = { x: number, y: number, player: number,
/**
 * The move that put it there.
 */
number: number | null, };

export type Summary = { names: [string, string], view: View, ending: Ending | null, };

export type Table = { id: string | null, stamp: string,
/**
 * With the position before the first move.
 */
terms: Terms, names: [string, string], steps: Array<Step>, view: View,
/**
 * The seconds on each clock.
 */
left: [number, number] | null, ending: Ending | null,
/**
 * Whether the next move is the server's to make.
 */
automatic: boolean,
/**
 * Whether there is a move to take back.
 */
revocable: boolean,
/**
 * Why the game is not on disk.
 */
warning: string | null, };

export type Tally = { name: string, counts: [number, number], };

export type Target = { move: string, spot: Spot, };

export type Terms = { game: string, position: string,
/**
 * `human`, a level's number, `classic` or `classic-DEPTH`.
 */
seats: [string, string],
/**
 * The initial time and the increment, in seconds.
 */
clock: [number, number] | null, swapped: boolean, };

export type Turn = { which: Which,
/**
 * That of the table that the page shows. If the game has gone on since, nothing is done.
 */
stamp: string, action: Action, };

export type View = { game: string, title: string, sides: [string, string], setup: string, ply: number,
/**
 * None once the game is over.
 */
mover: number | null, winner: number | null, tally: Tally | null, board: Board,
/**
 * The legal moves. A board with no edge lists none.
 */
targets: Array<Target>,
/**
 * The pass, when it is the only move.
 */
pass: string | null, last: Last | null, };

export type Which = { "saved": string } | { "fresh": Terms };

export type Worth = {
/**
 * Player 1's expected score.
 */
chances: number, proven: boolean,
/**
 * A few characters, as the mover sees it: `W7`, `+4`, `+3.5`, `62%`.
 */
label: string,
/**
 * Whom `phrase` is about; none in a draw.
 */
leader: number | null,
/**
 * `wins in 7`, `leads by about 2.5 discs`.
 */
phrase: string, };

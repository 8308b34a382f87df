// Generated from src/messages by `UPDATE_TYPES=1 cargo test -p plyforge-web`.
// These messages are private: any version may change them.

export type Action = { "kind": "look" } | { "kind": "move", move: string, seconds: number, } | { "kind": "advance" } | { "kind": "takeBack" } | { "kind": "resign" } | { "kind": "flag" };

export type AnimationData = { "kind": "place", spot: Spot, } | { "kind": "flip", spot: Spot, } | { "kind": "remove", spot: Spot, } | { "kind": "sow", from: number, to: Array<number>, } | { "kind": "gather", from: number, to: number, };

export type Answer = { "kind": "catalog", "data": Array<CatalogCard> } | { "kind": "rules", "data": VariantForm } | { "kind": "view", "data": View } | { "kind": "compose", "data": View } | { "kind": "sheet", "data": Sheet } | { "kind": "play", "data": Table } | { "kind": "games", "data": Shelved } | { "kind": "delete", "data": null } | { "kind": "hint", "data": Findings } | { "kind": "analyse", "data": Findings } | { "kind": "review", "data": Report };

export type Ask = { "kind": "catalog", "data": null } | { "kind": "rules", "data": string } | { "kind": "view", "data": Place } | { "kind": "compose", "data": EditorDraft } | { "kind": "sheet", "data": Source } | { "kind": "play", "data": Turn } | { "kind": "games", "data": number } | { "kind": "delete", "data": string } | { "kind": "hint", "data": Place } | { "kind": "analyse", "data": Inquiry } | { "kind": "review", "data": string };

export type BoardData = { "kind": "grid" } & GridData | { "kind": "pits", holes: Array<number>, };

export type CatalogCard = { name: string, title: string, tagline: string,
/**
 * A position for its picture.
 */
sample: View, };

export type ClientMessage = { id: number, ask: Ask | null, };

export type ColourName = "black" | "white" | "red" | "yellow" | "green" | "orange";

export type Concession = "resignation" | "time";

export type Contents = { "kind": "one", sheet: Sheet, } | { "kind": "many", games: Array<Listed>, more: boolean, fault: string | null, } | { "kind": "ambiguous", games: Array<string>, };

export type EditorDraft = { game: string, stones: Array<Stone>, holes: Array<number>, score: [number, number], mover: number, };

export type EditorOptions = {
/**
 * What a click puts on the board: `disc`.
 */
piece: string,
/**
 * Whether the mover is chosen, and does not follow from the pieces.
 */
mover: boolean,
/**
 * Whether the score is typed, and does not follow from the pieces.
 */
score: boolean, };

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

export type GridData = { look: LookName,
/**
 * The names of the columns and of the rows; none on a board with no edge.
 */
axes: [Array<string>, Array<string>] | null, stones: Array<Stone>, winning: Array<Spot>, fouls: Array<Target>,
/**
 * The empty points that an opening rule closes.
 */
barred: Array<Spot>, };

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

export type KeyField = { name: string, value: string, default: string,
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
range: [number, number] | null,
/**
 * Common values, if the value is free text.
 */
suggestions: Array<string>, };

export type LastMove = { move: string, player: number,
/**
 * None unless it was made on one cell or pit.
 */
spot: Spot | null,
/**
 * `Black plays f5, flipping 1 disc (e5)`.
 */
text: string,
/**
 * The stones that a sowing captured.
 */
captured: number,
/**
 * Whether a sowing earned another move.
 */
again: boolean,
/**
 * The holes before a sowing.
 */
before: Array<number>, steps: Array<AnimationData>, };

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

export type LookName = "columns" | "squares" | "points";

export type Place = { game: string, position: string, moves: Array<string>,
/**
 * Whether each player started with the other's usual colour.
 */
swapped: boolean, };

export type Report = { moves: Array<Judged>, accuracy: [number | null, number | null],
/**
 * The number of the move that decided the game.
 */
deciding: number | null, };

export type Saved = { id: string,
/**
 * Seconds since 1970.
 */
modified: number, summary: Summary | null,
/**
 * Why there is no summary.
 */
damage: string | null, };

export type ScoreData = {
/**
 * What follows each count: `discs`.
 */
caption: string, counts: [number, number], };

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

export type VariantForm = {
/**
 * In the standard spelling.
 */
game: string, keys: Array<KeyField>,
/**
 * Each well-known variant's label and standard spelling.
 */
presets: Array<[string, string]>,
/**
 * The rules, in paragraphs.
 */
text: Array<string>, editor: EditorOptions, };

export type View = { game: string, title: string,
/**
 * The side that each player has now.
 */
sides: [string, string], colours: [ColourName, ColourName],
/**
 * The player who has the game's first side, and sits at the bottom of a board of pits.
 */
near: number, setup: string, ply: number,
/**
 * None once the game is over.
 */
mover: number | null,
/**
 * Whose piece the next move places: the mover's, unless it chooses from an offer.
 */
placer: number, winner: number | null, tally: ScoreData | null, board: BoardData,
/**
 * The legal moves on one cell or pit. A board with no edge lists none.
 */
targets: Array<Target>,
/**
 * The legal offers, each with its cells.
 */
offers: Array<[string, Array<Spot>]>,
/**
 * The legal moves that are made on no cell, such as a pass or a swap.
 */
actions: Array<string>,
/**
 * The pass, when it is the only move.
 */
pass: string | null,
/**
 * What an opening rule demands of the mover.
 */
prompt: string | null, last: LastMove | null, };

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

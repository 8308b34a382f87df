import type { AnalysisReport, PositionReport, VerdictReport } from '../page/messages.js';

/** A position with its legal moves and result, as `plyforge show --json` gives it. */
export type Position = PositionReport;
/** As `plyforge analyze --json` gives it. Values are seen from the side to move. */
export type Analysis = AnalysisReport<VerdictReport>;

/** The games' names. A variant adds keys: `connect4:width=8`. */
export const games: readonly string[];

/** A game, position or move was refused, or the engine could not run. The message says why. */
export class PlyforgeError extends Error {}

export interface EngineOptions {
  /** The default is one a core, up to 4. A page that is not cross-origin isolated always gets 1. */
  threads?: number;
  /** The size of the hash table, up to 512. The default is 64. */
  hashMb?: number;
  /** Hears of a game's weights as they load, in bytes. */
  onDownload?(download: { game: string; loaded: number; total: number }): void;
}

export interface SearchOptions {
  /** The first limit that is reached ends the search, with what is known by then. */
  milliseconds?: number;
  depth?: number;
  nodes?: number;
  /** How many of the best moves to value. The default is 1. */
  lines?: number | 'all';
  /** Stops the search, and rejects its promise with the signal's reason. */
  signal?: AbortSignal;
  /** Hears whenever more is known. */
  onProgress?(soFar: Analysis): void;
}

export interface AnalyzeOptions extends SearchOptions {
  /** Answers as this level would play, from 1 to 10. The default is 10. */
  level?: number;
}

export interface SolveOptions extends SearchOptions {
  /** Proves only who wins, which is faster. */
  weak?: boolean;
}

/** Works in workers of its own, so it blocks nothing. Searches take turns. */
export class Engine {
  constructor(options?: EngineOptions);

  /** The threads that search. */
  readonly threads: number;

  /** Applies the rules to a list of moves or a setup. It needs no weights, and waits for no search. */
  show(game: string, position?: string): Promise<Position>;

  /** Finds the best move. With no limit, level 10 takes one second. */
  analyze(game: string, position?: string, options?: AnalyzeOptions): Promise<Analysis>;

  /** Proves the value. With no limit it goes on until it has, or is aborted. */
  solve(game: string, position?: string, options?: SolveOptions): Promise<Analysis>;

  /** The fixed work of `plyforge bench`, on one thread. */
  bench(game: string): Promise<{ game: string; nodes: number; seconds: number; simd: string }>;

  /** Frees the workers and their memory, and rejects what is open. Node exits without this too. */
  close(): void;
}

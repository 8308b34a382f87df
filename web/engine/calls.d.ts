// What passes between a worker and its client. `crates/wasm/src/calls.rs` reads the calls.

import type { Answer } from '../page/messages.js';

export type Call =
  | { kind: 'supply' | 'message' | 'play' | 'poll' | 'close'; data: string }
  | { kind: 'upload'; data: [name: string, query: string] }
  | { kind: 'rollBack' }
  | { kind: 'search'; data: [job: string, threads: number, hashMb: number] }
  | { kind: 'package'; data: object };

/** What is to be done next about a message from the page. */
export type Step =
  | { kind: 'answer'; answer: Answer }
  | { kind: 'search'; job: string; role: 'player' | 'analyst' | 'reviewer'; game: string }
  | { kind: 'play'; searched: string }
  | { kind: 'watch'; watch: string; interval: number };

/** What the module asks during a call. */
export type HostRequest =
  { kind: 'call' | 'body' | 'progress' | 'answer' | 'refusal' } | StoreRequest;

export type StoreRequest =
  | { kind: 'read' | 'delete'; path: string }
  | { kind: 'write'; path: string; modified: number }
  | { kind: 'list'; store: string };

/** A cell of shared memory, or the address of a blob. */
export type StopToken = Int32Array | string;

/** What the threads of one engine share. */
export type Shared = { memory: WebAssembly.Memory; mailboxes: Int32Array };

export type Order = {
  call: Call;
  body?: Uint8Array | Blob;
  stop?: StopToken;
  /** Makes the call again after each such time, and sends each new answer as progress. */
  interval?: number;
};

export type ToWorker =
  | { kind: 'start'; module: WebAssembly.Module; helpers: number }
  | { kind: 'help'; module: WebAssembly.Module; shared: Shared; slot: number }
  | { kind: 'order'; id: number; order: Order }
  | { kind: 'cancel'; id: number };

/** Answers are JSON. After a `crash` the worker is of no use. */
export type FromWorker =
  | { kind: 'ready'; shared?: Shared }
  | { kind: 'progress'; id: number; text: string }
  | { kind: 'answer' | 'refusal'; id: number; text: string; wasStopped?: boolean; bytes?: number }
  | { kind: 'crash'; text: string };

/** A worker as its client sees it, in a browser or in Node. */
export type Thread = {
  send(message: ToWorker): void;
  terminate(): void;
  /** Whether it keeps a Node process alive. */
  setBusy?(isBusy: boolean): void;
};

export type Spawn = (hear: (message: FromWorker) => void) => Thread;

/** A file that the build has put beside the code. */
export type BuiltFile = { url: URL; size: number };

export type Platform = {
  spawn: Spawn;
  read(file: BuiltFile, onBytes: (count: number) => void): Promise<Uint8Array<ArrayBuffer>>;
  cores: number;
};

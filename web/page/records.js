// Records are uploaded, as files may be large and need not be text.

/** @import { Contents, EditedStudy, Exported, StudyEdit } from './messages.js' */
import { ask, MAX_BYTES, Refusal } from './socket.js';
import { upload } from './transport.js';

/** The server's limit. */
const MOST_MB = 64;

/**
 * @param {string} path @param {Blob} body @param {AbortSignal} [signal] @returns {Promise<unknown>}
 */
export async function post(path, body, signal) {
  if (body.size > MOST_MB << 20) throw new Refusal(`a file may have up to ${MOST_MB} MB`);
  return upload(path, body, signal).catch((error) => {
    throw new Refusal(error.message);
  });
}

/** @param {Blob} file @param {Record<string, string>} wanted @param {AbortSignal} signal */
export function importFile(file, wanted, signal) {
  const path = `/import?${new URLSearchParams(wanted)}`;
  return /** @type {Promise<Contents>} */ (post(path, file, signal));
}

/** @param {string} record In JSON Lines. */
export function exportRecord(record) {
  return /** @type {Promise<Exported[]>} */ (post('/export', new Blob([record])));
}

/** @param {string} study Encoded. @param {boolean} review Whether to write its review into it. */
export function exportStudy(study, review) {
  const path = `/export?study=true&review=${review}`;
  return /** @type {Promise<Exported[]>} */ (post(path, new Blob([study])));
}

/** An edit carries the whole study, which may be too large for the socket. @param {StudyEdit} edit */
export function editStudy(edit) {
  const body = new Blob([JSON.stringify(edit)]);
  if (body.size < MAX_BYTES / 2) return ask('edit', edit, new AbortController().signal);
  return /** @type {Promise<EditedStudy>} */ (post('/edit', body));
}

// The worker that answers the page and keeps what is saved. It never searches.

import { serve } from '../engine/serve.js';
import { Database, explain } from './database.js';

const database = new Database();

// An answer is sent only once its writes are stored. If they cannot be, the call is made again: on
// the other tab's version, or with the failure, which the session then reports in its own way.
const hear = serve(
  (message) => postMessage(message),
  async (instance, { call }, context) => {
    const fail = (/** @type {unknown} */ error) => {
      database.failure = explain(error);
      return false;
    };
    database.failure = null;
    for (;;) {
      await database.refresh().catch(fail);
      const outcome = instance.run(call, { ...context, store: database.serve });
      if (await database.commit().catch(fail)) return outcome;
      instance.run({ kind: 'rollBack' });
    }
  },
);
addEventListener('message', (event) => hear(event.data));

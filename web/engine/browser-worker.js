// A worker in a browser.

import { serve } from './serve.js';

const hear = serve((message) => postMessage(message));
addEventListener('message', (event) => hear(event.data));

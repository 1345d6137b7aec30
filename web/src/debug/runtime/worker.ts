// The worker in the sandbox: it is set up for one program, and then runs it on each input.

import { javascript } from "./javascript";
import type { Request, Setup } from "./messages";
import { python } from "./python";

// Vite drops a worker's exports, so the sandbox finds this as a global.
Object.assign(globalThis, {
  serve(port: MessagePort): void {
    port.onmessage = async ({ data: setup }: MessageEvent<Setup>) => {
      try {
        const runtime = setup.python ? await python(setup, setup.python) : javascript(setup);
        port.onmessage = async ({ data }: MessageEvent<Request>) =>
          port.postMessage(await runtime.run(data));
        port.postMessage(runtime.refusal);
      } catch (error) {
        console.error(error);
        port.postMessage(null);
      }
    };
  },
});

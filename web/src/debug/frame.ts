// A hidden, isolated frame whose workers can safely run untrusted code.
//
// The frame has no origin, so its workers cannot reach the page or the page's storage. Its content
// security policy allows no request, so they cannot reach the network either. The page talks to a
// worker only through a message port. Removing the frame stops all of its workers.

/**
 * The document inside the frame. It receives messages that each carry source code and a port.
 *
 * For each message it starts a worker that runs `workerBootstrap`, and sends it the port and the
 * code as a URL. The worker imports that URL, and calls the global `serve(port)` that the code
 * defines. If the import fails, the worker answers null. A message with empty code is a ping, which
 * the frame answers itself.
 *
 * The array `workers` is never read. It holds a reference to each worker for as long as the frame
 * exists, so that none can be garbage-collected.
 *
 * The code is loaded from `data:` URLs, because a module worker cannot start from a blob in a frame
 * that has no origin.
 */
const FRAME_HTML = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:">
<script>
  const workerBootstrap = "onmessage = ({ data: codeUrl, ports: [port] }) => import(codeUrl).then(() => serve(port), () => port.postMessage(null))";
  const asUrl = (text) => "data:text/javascript," + encodeURIComponent(text);
  const workers = [];
  onmessage = ({ data: code, ports: [port] }) => {
    if (!code) return port.postMessage("alive");
    const worker = new Worker(asUrl(workerBootstrap), { type: "module" });
    worker.postMessage(asUrl(code), [port]);
    workers.push(worker);
  };
</script>`;

/** A frame that answers no ping for this many seconds is treated as crashed. */
const MAX_SILENT_SECONDS = 10;

/** The result of waiting for a promise that did not settle in time. */
export const TIMED_OUT = Symbol("timed out");

/** The result of waiting for a promise while the frame's process crashed. */
export const CRASHED = Symbol("the frame has crashed");

export class IsolatedFrame {
  private readonly element = document.createElement("iframe");

  /** Aborting `signal` makes `waitUnlessCrashed` throw. */
  constructor(private readonly signal: AbortSignal) {
    this.element.hidden = true;
    this.element.srcdoc = FRAME_HTML;
    this.element.sandbox.add("allow-scripts");
  }

  /** Adds the frame to the page, and waits until it can start workers. */
  async attach(): Promise<void> {
    await new Promise((resolve) => {
      this.element.onload = resolve;
      document.body.append(this.element);
    });
  }

  /** Removes the frame, which stops all of its workers. */
  remove(): void {
    this.element.remove();
  }

  /** Starts a worker and returns a port to it. `code` must define a global `serve(port)`. */
  startWorker(code: string): MessagePort {
    return this.connect(code);
  }

  /** Waits for `promise` without a time limit, but gives up if the frame stops answering pings. */
  async waitUnlessCrashed<T>(promise: Promise<T>): Promise<T | typeof CRASHED> {
    // The seconds are counted one timer at a time. By the wall clock, a computer that has been
    // asleep would look like a frame that has been silent.
    let silentSeconds = 0;
    while (silentSeconds < MAX_SILENT_SECONDS) {
      this.signal.throwIfAborted();
      const result = await withTimeout(promise, 1000);
      if (result !== TIMED_OUT) return result;

      silentSeconds += 1;
      void this.ping().then(() => {
        silentSeconds = 0;
      });
    }
    return CRASHED;
  }

  /** Resolves when the frame answers, which a crashed frame never does. */
  private async ping(): Promise<void> {
    await exchange(this.connect(""), null);
  }

  /** Sends `code` to the frame with one end of a new channel, and returns the other end. */
  private connect(code: string): MessagePort {
    const { port1: pagePort, port2: framePort } = new MessageChannel();
    this.element.contentWindow?.postMessage(code, "*", [framePort]);
    return pagePort;
  }
}

/** Sends `message` through `port`, and resolves to the next message that comes back. */
export function exchange<T>(port: MessagePort, message: unknown): Promise<T> {
  return new Promise((resolve) => {
    port.onmessage = ({ data }) => resolve(data);
    port.postMessage(message);
  });
}

/** Waits for `promise`, but for at most `millis` milliseconds. */
export async function withTimeout<T>(
  promise: Promise<T>,
  millis: number,
): Promise<T | typeof TIMED_OUT> {
  let timer = 0;
  const timeout = new Promise<typeof TIMED_OUT>((resolve) => {
    timer = window.setTimeout(() => resolve(TIMED_OUT), millis);
  });
  const result = await Promise.race([promise, timeout]);
  clearTimeout(timer);
  return result;
}

// Runs a user's program where it can reach nothing: in a worker, in a frame with no origin and a
// policy that allows no request. Removing the frame is how a program is stopped.

import asmUrl from "pyodide/pyodide.asm.mjs?url";
import wasmUrl from "pyodide/pyodide.asm.wasm?url";
import lockUrl from "pyodide/pyodide-lock.json?url";
import stdlibUrl from "pyodide/python_stdlib.zip?url";

import { t } from "../language";
import workerUrl from "./runtime/worker?worker&url";
import type { Program, Reply, Request, Setup } from "./runtime/messages";

/** How long a program may take to start or to be checked. */
const STARTING_MILLIS = 60_000;
/** A frame that does not answer within this has lost its process. */
const PING_MILLIS = 1000;

// A module worker cannot start from a blob in such a frame, but it can from data.
const FRAME = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:">
<script>
  onmessage = ({ data: code, ports: [port] }) => {
    if (!code) return port.postMessage("alive");
    const start = "onmessage = ({ data, ports }) => import(data).then(() => serve(ports[0]))";
    const asUrl = (text) => "data:text/javascript," + encodeURIComponent(text);
    self.worker = new Worker(asUrl(start), { type: "module" });
    self.worker.postMessage(asUrl(code), [port]);
  };
</script>`;

export class Sandbox {
  private frame?: HTMLIFrameElement;
  private port?: MessagePort;

  constructor(
    private program: Program,
    private signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.stop());
  }

  /** Returns what the language says if it refuses the source. */
  async start(): Promise<string | null> {
    const isPython = this.program.file.endsWith(".py");
    const [code, asm, wasm, stdlib, lock] = await Promise.all(
      [workerUrl, ...(isPython ? [asmUrl, wasmUrl, stdlibUrl, lockUrl] : [])].map((url) =>
        this.fetch(url),
      ),
    );
    const frame = (this.frame = Object.assign(document.createElement("iframe"), {
      hidden: true,
      srcdoc: FRAME,
    }));
    frame.sandbox.add("allow-scripts");
    await new Promise((resolve) => {
      frame.onload = resolve;
      document.body.append(frame);
    });
    this.port = this.channel(new TextDecoder().decode(code));
    const setup: Setup = {
      ...this.program,
      python: isPython ? { asm, wasm, stdlib, lock } : undefined,
    };
    const started = await this.exchange(this.port, setup, STARTING_MILLIS);
    if (typeof started === "string") return started || null;
    throw new Error(
      t(
        "The program could not be started in this browser.",
        "이 브라우저에서는 프로그램을 시작하지 못했습니다.",
      ),
    );
  }

  /** Takes and gives JSON, as the judge does. */
  async run(json: string): Promise<string> {
    if (!this.frame) await this.start();
    const request: Request = JSON.parse(json);
    const start = performance.now();
    const reply = (await this.exchange(this.port!, request, request.millis)) as Reply | undefined;
    const millis = Math.round(performance.now() - start);
    const ending =
      reply?.ending ??
      ((await this.exchange(this.channel(""), null, PING_MILLIS)) ? "time" : "memory");
    // After anything but an exit, the runtime may be broken.
    if (typeof ending === "string") this.stop();
    return JSON.stringify({
      ending,
      millis,
      stdout: String(reply?.stdout ?? "").toWellFormed(),
      stderr: String(reply?.stderr ?? "").toWellFormed(),
    });
  }

  stop(): void {
    this.frame?.remove();
    this.frame = undefined;
  }

  private async fetch(url: string): Promise<ArrayBuffer> {
    const response = await fetch(url, { signal: this.signal }).catch(() => undefined);
    if (response?.ok) return response.arrayBuffer();
    throw new Error(
      t(
        "A part of the app could not be fetched. Python needs the network the first time.",
        "필요한 파일을 받지 못했습니다. Python을 처음 쓸 때는 인터넷 연결이 필요합니다.",
      ),
    );
  }

  /** A port to a worker that runs `code`, or with no code to the frame itself. */
  private channel(code: string): MessagePort {
    const { port1, port2 } = new MessageChannel();
    this.frame?.contentWindow?.postMessage(code, "*", [port2]);
    return port1;
  }

  /** The answer to a message, unless none comes in time. */
  private async exchange(port: MessagePort, message: unknown, millis: number): Promise<unknown> {
    this.signal.throwIfAborted();
    let timer;
    const answer = await new Promise((resolve) => {
      timer = setTimeout(resolve, millis);
      port.onmessage = ({ data }) => resolve(data);
      port.postMessage(message);
    });
    clearTimeout(timer);
    return answer;
  }
}

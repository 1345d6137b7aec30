// The entry point. It loads the engine, shows the app, and installs the service worker.

import "../../crates/render/src/page/board.css";
import "./styles/index.css";

import { render } from "preact";

import { App } from "./App";
import { callEngine, loadEngine } from "./engine";
import { messageOf } from "./engine/tasks";
import { t } from "./language";

async function start(root: HTMLElement): Promise<void> {
  await loadEngine();

  const { theme, pieces } = callEngine("art", {});
  addStyleSheet(theme);
  setFavicon(pieces["@"].icon);

  // Remove the placeholder that index.html shows while the engine loads.
  root.replaceChildren();
  render(<App />, root);

  if (import.meta.env.PROD) {
    // A failure is ignored: without a service worker, the app still works online.
    navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  }
}

function addStyleSheet(css: string): void {
  const style = document.createElement("style");
  style.textContent = css;
  document.head.append(style);
}

function setFavicon(inlineSvg: string): void {
  // Outside an HTML page, an SVG image must declare its namespace.
  const svg = inlineSvg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
  const link = document.querySelector<HTMLLinkElement>("link[rel=icon]")!;
  link.href = `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

const root = document.getElementById("app")!;
start(root).catch((error: unknown) => {
  const advice = t(
    "talchul could not start. It needs a browser from 2023 or later.",
    "talchul을 시작하지 못했습니다. 2023년 이후의 브라우저가 필요합니다.",
  );
  root.textContent = `${advice} (${messageOf(error)})`;
});

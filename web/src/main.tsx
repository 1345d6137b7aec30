import "../../crates/render/src/page/board.css";
import "./style.css";

import { render } from "preact";

import { App } from "./App";
import { ask, load } from "./engine";
import { messageOf } from "./engine/tasks";
import { t } from "./language";

async function start(root: HTMLElement): Promise<void> {
  await load();
  const { theme, pieces } = ask("art", {});
  document.head.append(Object.assign(document.createElement("style"), { textContent: theme }));
  const icon = pieces["@"].icon.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
  document.querySelector<HTMLLinkElement>("link[rel=icon]")!.href =
    `data:image/svg+xml,${encodeURIComponent(icon)}`;
  root.replaceChildren();
  render(<App />, root);
  // Without it, the app only does not work offline.
  if (import.meta.env.PROD) navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

const root = document.getElementById("app")!;
start(root).catch((error) => {
  const advice = t(
    "talchul could not start. It needs a browser from 2023 or later.",
    "talchul을 시작하지 못했습니다. 2023년 이후의 브라우저가 필요합니다.",
  );
  root.textContent = `${advice} (${messageOf(error)})`;
});

import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { ask } from "./engine";
import { messageOf, useWork } from "./engine/tasks";
import { isKorean, t } from "./language";
import { Make } from "./make/Make";
import { notice } from "./notice";
import { Markup, Progress, Trouble } from "./parts/basics";
import { Home } from "./play/Home";
import { BuiltIn, Endless, Linked, Mine, Watch } from "./play/sources";
import { path } from "./router";
import { load, save } from "./storage";

effect(() => {
  const chosen = load("setting", "language");
  if (chosen) isKorean.value = chosen === "ko";
  document.documentElement.lang = t("en", "ko");
});

export function App(): JSX.Element {
  const [screen = "play"] = path.value;
  const section = screen === "make" || screen === "debug" ? screen : "play";
  const tabs = [
    ["play", t("Play", "플레이")],
    ["make", t("Make", "만들기")],
    ["debug", t("Debug", "디버그")],
  ];
  const hero = useMemo(() => ask("art", {}).pieces["@"].icon, []);
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // A new screen starts at its top, for the keyboard too.
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
    if (section === "play") scrollTo(0, 0);
    document.title = `${tabs.find(([name]) => name === section)?.[1]} · talchul`;
  }, [path.value, isKorean.value]);
  return (
    <>
      <header class="top">
        <a class="brand" href="#/play" aria-label="talchul">
          <Markup html={hero} />
          <span>talchul</span>
        </a>
        <nav aria-label={t("Sections", "메뉴")}>
          {tabs.map(([name, label]) => (
            <a href={`#/${name}`} aria-current={name === section ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <button
          class="quiet"
          lang={t("ko", "en")}
          onClick={() => save("setting", "language", t("ko", "en"))}
        >
          {t("한국어", "English")}
        </button>
      </header>
      <main ref={main} tabIndex={-1}>
        <Screen key={section === "play" ? path.value.join() : section} />
      </main>
      <Notice />
    </>
  );
}

function Screen(): JSX.Element {
  const [error] = useErrorBoundary();
  const [screen = "play", ...rest] = path.value;
  if (error) return <Trouble text={messageOf(error)} />;
  switch (screen) {
    case "":
    case "play":
      return rest[0] ? <BuiltIn number={Number(rest[0])} /> : <Home />;
    case "endless":
      return <Endless kind={rest[0]} number={Number(rest[1])} />;
    case "mine":
      return <Mine name={rest[0]} />;
    case "link":
      return <Linked version={rest[0] ?? ""} data={rest[1] ?? ""} number={Number(rest[2] ?? 0)} />;
    case "watch":
      return <Watch version={rest[0] ?? ""} data={rest[1] ?? ""} route={rest[2] ?? ""} />;
    case "make":
      return <Make name={rest[0]} />;
    case "debug":
      return <LazyDebug problem={rest[0]} />;
    default:
      return <Trouble text={t("There is no such page.", "없는 페이지입니다.")} />;
  }
}

/** The editor for code is large, so it is fetched when it is wanted. */
function LazyDebug({ problem }: { problem?: string }): JSX.Element {
  const task = useWork(() => import("./debug/Debug"), []);
  return task.value ? <task.value.Debug problem={problem} /> : <Progress task={task} />;
}

function Notice(): JSX.Element {
  const shown = notice.value;
  const close = (): void => void (notice.value = null);
  useEffect(() => {
    if (!shown || shown.isFault || shown.link) return;
    const timer = setTimeout(close, 10_000);
    return () => clearTimeout(timer);
  }, [shown]);
  useEffect(() => void (notice.value?.link && close()), [path.value]);
  return (
    <div role="status">
      {shown && (
        <div class={`notice ${shown.isFault ? "fault" : ""}`}>
          <span>{shown.text}</span>
          {shown.link && (
            <input
              readOnly
              aria-label={t("Link", "링크")}
              value={shown.link}
              onFocus={(event) => event.currentTarget.select()}
            />
          )}
          {shown.action && (
            <button onClick={() => (close(), shown.action?.[1]())}>{shown.action[0]}</button>
          )}
          <button class="quiet" onClick={close} aria-label={t("Close", "닫기")}>
            ✕
          </button>
        </div>
      )}
    </div>
  );
}

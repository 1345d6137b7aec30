// The layout that every screen shares: the top bar, the current screen, and the notice.

import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { callEngine } from "./engine";
import { isKorean, t } from "./language";
import { Markup } from "./parts/basics";
import { NoticeBar } from "./parts/NoticeBar";
import { path } from "./router";
import { Screen } from "./Screen";
import { load, save } from "./storage";

/** A section is a group of screens that has a tab in the top bar. */
type Section = "play" | "make" | "debug";

// Apply the language that the user has chosen, in this tab or in another.
effect(() => {
  const chosen = load("setting", "language");
  if (chosen) isKorean.value = chosen === "ko";
  document.documentElement.lang = t("en", "ko");
});

function sectionLabels(): Record<Section, string> {
  return {
    play: t("Play", "플레이"),
    make: t("Make", "만들기"),
    debug: t("Debug", "디버그"),
  };
}

function currentSection(): Section {
  const [screen] = path.value;
  return screen === "make" || screen === "debug" ? screen : "play";
}

export function App(): JSX.Element {
  const section = currentSection();
  const main = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    // If the focused element was removed with the old screen, move the focus to the new screen.
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
    if (section === "play") scrollTo(0, 0);
    document.title = `${sectionLabels()[section]} · talchul`;
  }, [path.value, isKorean.value]);

  // A new key resets the screen's state. Under Play, each address gets a new state. Make and Debug
  // keep their state when the user picks another draft or problem.
  const screenKey = section === "play" ? path.value.join() : section;
  return (
    <>
      <TopBar section={section} />
      <main ref={main} tabIndex={-1}>
        <Screen key={screenKey} />
      </main>
      <NoticeBar />
    </>
  );
}

function TopBar({ section }: { section: Section }): JSX.Element {
  const heroIcon = useMemo(() => callEngine("art", {}).pieces["@"].icon, []);
  const otherLanguage = isKorean.value ? "en" : "ko";
  return (
    <header class="top">
      <a class="brand" href="#/play" aria-label="talchul">
        <Markup html={heroIcon} />
        <span>talchul</span>
      </a>
      <nav aria-label={t("Sections", "메뉴")}>
        {Object.entries(sectionLabels()).map(([name, label]) => (
          <a href={`#/${name}`} aria-current={name === section ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <button
        class="quiet"
        lang={otherLanguage}
        onClick={() => save("setting", "language", otherLanguage)}
      >
        {otherLanguage === "ko" ? "한국어" : "English"}
      </button>
    </header>
  );
}

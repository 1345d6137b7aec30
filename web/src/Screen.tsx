// Chooses the screen for the current address.

import type { JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";

import { messageOf, useAutoTask } from "./engine/tasks";
import { t } from "./language";
import { Make } from "./make/Make";
import { ErrorScreen, Progress } from "./parts/basics";
import { Home } from "./play/Home";
import { BuiltInLevel, DraftLevel, EndlessLevel } from "./play/levelScreens";
import { LinkedAttempt, LinkedLevels } from "./play/linkScreens";
import { path } from "./router";

/** The current screen. If rendering throws an error, the error is shown instead. */
export function Screen(): JSX.Element {
  const [error] = useErrorBoundary();
  const [screen = "play", ...parameters] = path.value;
  if (error) return <ErrorScreen text={messageOf(error)} />;

  switch (screen) {
    case "":
    case "play": {
      const [number] = parameters;
      return number ? <BuiltInLevel number={Number(number)} /> : <Home />;
    }
    case "endless": {
      const [seriesName, number] = parameters;
      return <EndlessLevel seriesName={seriesName} number={Number(number)} />;
    }
    case "mine": {
      const [draftName] = parameters;
      return <DraftLevel draftName={draftName} />;
    }
    case "link": {
      const [version = "", data = "", number = "0"] = parameters;
      return <LinkedLevels version={version} data={data} number={Number(number)} />;
    }
    case "watch": {
      const [version = "", data = "", route = ""] = parameters;
      return <LinkedAttempt version={version} data={data} route={route} />;
    }
    case "make": {
      const [draftName] = parameters;
      return <Make draftName={draftName} />;
    }
    case "debug": {
      const [problem] = parameters;
      return <LazyDebug problem={problem} />;
    }
    default:
      return <ErrorScreen text={t("There is no such page.", "없는 페이지입니다.")} />;
  }
}

/** The Debug screen. Its code editor is large, so it is fetched only when the user goes there. */
function LazyDebug({ problem }: { problem?: string }): JSX.Element {
  const loading = useAutoTask(() => import("./debug/Debug"), []);
  if (!loading.value) return <Progress task={loading} />;
  const { Debug } = loading.value;
  return <Debug problem={problem} />;
}

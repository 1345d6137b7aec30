// The analysis of the level in the editor, which runs in a worker after every edit.
//
// The previous result stays on the screen until the next one arrives, so that the card does not
// flicker while the user paints.

import type { JSX } from "preact";

import { callInWorker } from "../engine";
import type { LevelAnalysis } from "../engine/calls";
import { type Task, useAutoTask } from "../engine/tasks";
import { t } from "../language";
import { Checkbox, ErrorMessage, Progress, StyledText } from "../parts/basics";

interface AnalysisState {
  /** The latest result, which may be for an earlier version of the level. */
  result: LevelAnalysis | undefined;
  /** Whether `result` belongs to the draft as it is now. */
  isUpToDate: boolean;
  task: Task<unknown>;
}

/** The parts of the analysis that the user wants to see on the board. */
export interface OverlayChoice {
  /** Whether to draw a shortest route. */
  route: boolean;
  /** Whether to mark the cells from which the hero may be unable to win. */
  danger: boolean;
}

/** Analyzes a level whenever it changes. `level` is null while the draft is not a valid level. */
export function useAnalysis(level: string | null): AnalysisState {
  const task = useAutoTask(
    async (job) => {
      if (!level) return undefined;
      return { level, result: await callInWorker("analyze", { level }, job) };
    },
    [level],
  );

  if (level === null) return { result: undefined, isUpToDate: true, task };
  return { result: task.value?.result, isUpToDate: task.value?.level === level, task };
}

/** Returns the SVG that shows the chosen parts of the analysis on the board. */
export function analysisOverlay(analysis: AnalysisState, overlays: OverlayChoice): string {
  const { result, isUpToDate, task } = analysis;
  // An outdated overlay may stay for a moment, but is hidden if the new search is slow. Only a slow
  // search reports progress.
  const isSlow = Boolean(task.progress);
  if (!result || (!isUpToDate && isSlow)) return "";

  let svg = "";
  if (overlays.danger && result.danger) svg += result.danger;
  if (overlays.route && result.route) svg += result.route;
  return svg;
}

interface AnalysisCardProps {
  analysis: AnalysisState;
  /** The reason why the draft is not a valid level, if it is not. */
  error: string | null;
  overlays: OverlayChoice;
  setOverlays(overlays: OverlayChoice): void;
}

export function AnalysisCard(props: AnalysisCardProps): JSX.Element {
  const { analysis, error, overlays, setOverlays } = props;
  const { result, isUpToDate, task } = analysis;
  // Most analyses finish before their first report of progress, and need no spinner. Until that
  // report, a running task's progress is the empty string.
  const hasJustStarted = task.progress === "";

  return (
    <section class="card analysis" aria-busy={!isUpToDate}>
      <h2>{t("Analysis", "분석")}</h2>
      {error && <ErrorMessage text={error} />}
      {result && <Findings findings={result.findings} />}
      {!hasJustStarted && <Progress task={task} />}
      <Checkbox
        label={t("Show a shortest route", "최단 경로 보기")}
        isChecked={overlays.route}
        onChange={(route) => setOverlays({ ...overlays, route })}
      />
      <Checkbox
        label={t("Show danger", "위험한 칸 보기")}
        isChecked={overlays.danger}
        onChange={(danger) => setOverlays({ ...overlays, danger })}
      />
      <p class="faint small">
        {t(
          "On x a hero can never win, and on ? only sometimes. A number is the last turn in which it can.",
          "x 칸에서는 깰 수 없고, ? 칸에서는 경우에 따라 다릅니다. 숫자는 그 칸에 있어도 되는 마지막 턴입니다.",
        )}
      </p>
    </section>
  );
}

function Findings({ findings }: Pick<LevelAnalysis, "findings">): JSX.Element {
  return (
    <dl class="findings">
      {findings.map(([label, spans]) => (
        <div>
          <dt>{label}</dt>
          <dd>
            <StyledText spans={spans} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

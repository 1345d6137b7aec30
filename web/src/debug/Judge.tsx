// The column of the Debug page in which the user writes a solution and has it judged.
//
// Each problem has one stored solution in each language, which is saved as the user types. Python
// and JavaScript are judged in the browser. For a compiled language, the column shows the command
// to run instead.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Judgement } from "../engine/calls";
import { useTask } from "../engine/tasks";
import { t } from "../language";
import { Choice, OpenButton, Progress } from "../parts/basics";
import { type Solution, load, save } from "../storage";
import { CodeEditor } from "./CodeEditor";
import { DownloadTests } from "./DownloadTests";
import { EarlierVersions } from "./EarlierVersions";
import { judgeProgram } from "./judge-program";
import {
  LANGUAGE_NAMES,
  defaultFileName,
  needsCompiler,
  selectLanguage,
  selectedLanguage,
  solutionKey,
} from "./languages";
import { openFiles } from "./open-files";
import { ReportCard } from "./ReportCard";
import type { EntryPoint } from "./runtime/messages";

/** The time after which the judge skips its remaining tests, unless the user asks for all tests. */
const TIMEOUT_SECONDS = 60;

interface JudgeProps {
  problem: string;
  /** The problem's name on the online judge whose limits apply. */
  alias: string;
  /** The function that a solution must define, or null if a solution reads standard input. */
  entryPoint: EntryPoint | null;
}

/** What the judge found, and the solution that it was judging. */
interface JudgedSolution {
  judgement: Judgement;
  /** The name under which the solution is stored, such as `flood.py`. */
  key: string;
  source: string;
}

export function Judge({ problem, alias, entryPoint }: JudgeProps): JSX.Element {
  const language = selectedLanguage();
  const key = solutionKey(problem, language);
  const { file, source } = loadSolution(problem, language);
  const canRunHere = !needsCompiler(language);

  const judgeTask = useTask<JudgedSolution>();
  const isJudging = judgeTask.progress !== undefined;
  const judged = judgeTask.value;
  // A task keeps its last result, which may be from before this run or in another language.
  const hasReport = !isJudging && judged?.key === key;

  const reportCard = useRef<HTMLElement>(null);
  useEffect(() => {
    reportCard.current?.scrollIntoView({ block: "nearest" });
  }, [judged]);

  /** Judges the solution. `timeout` is in seconds, and null means that no test is skipped. */
  function startJudging({ timeout }: { timeout: number | null }): void {
    judgeTask.start(async (job) => {
      const submission = { problem: alias, file, source, timeout };
      const judgement = await judgeProgram(submission, entryPoint, job);
      return { judgement, key, source };
    });
  }

  function changeLanguage(newLanguage: string): void {
    if (isJudging) judgeTask.cancel();
    selectLanguage(newLanguage);
  }

  return (
    <div class="column">
      <section class="card">
        <h2>{t("Your solution", "내 풀이")}</h2>
        <div class="row">
          <Choice
            label={t("Language", "언어")}
            value={language}
            options={LANGUAGE_NAMES}
            onChange={changeLanguage}
          />
          <OpenButton
            label={t("Open a file", "파일 열기")}
            multiple
            onFiles={(files) => openFiles(problem, files)}
          />
          {canRunHere && (
            <button
              class="primary"
              disabled={source.trim() === ""}
              onClick={() => startJudging({ timeout: TIMEOUT_SECONDS })}
            >
              {t("Find a failing input", "반례 찾기")}
            </button>
          )}
        </div>
        {canRunHere ? (
          <>
            <Progress task={judgeTask} />
            <SolutionEditor problem={problem} language={language} entryPoint={entryPoint} />
          </>
        ) : (
          <JudgeCommand alias={alias} file={file} />
        )}
        <EarlierVersions kind="solution" name={key} />
        <DownloadTests problem={problem} />
      </section>
      <div aria-live="polite">
        {hasReport && (
          <ReportCard
            cardRef={reportCard}
            problem={problem}
            judgement={judged.judgement}
            isOutdated={judged.source !== source}
            onRunAllTests={() => startJudging({ timeout: null })}
          />
        )}
      </div>
    </div>
  );
}

/** Returns the user's stored solution, or an empty one. */
function loadSolution(problem: string, language: string): Solution {
  const stored = load("solution", solutionKey(problem, language));
  return stored ?? { file: defaultFileName(language), source: "" };
}

interface SolutionEditorProps {
  problem: string;
  language: string;
  entryPoint: EntryPoint | null;
}

/** A code editor that shows the stored solution, and saves every change to it. */
function SolutionEditor({ problem, language, entryPoint }: SolutionEditorProps): JSX.Element {
  const key = solutionKey(problem, language);
  const emptyText = instructionsFor(entryPoint);

  function saveSource(source: string): void {
    // The editor keeps its first callback, and a file with another name may have been opened since.
    const { file } = loadSolution(problem, language);
    save("solution", key, { file, source });
  }

  return (
    <>
      <CodeEditor
        key={key + emptyText}
        language={language}
        source={loadSolution(problem, language).source}
        emptyText={emptyText}
        onChange={saveSource}
      />
      <p class="faint small">
        {t(
          "Your code stays in this browser. Time here is only a guide: a judge's machine may be faster or slower.",
          "코드는 이 브라우저 밖으로 나가지 않습니다. 브라우저에서 잰 시간은 참고용이며, 채점 서버와 다를 수 있습니다.",
        )}
      </p>
    </>
  );
}

/** Returns the text of an empty editor, which says what form a solution must have. */
function instructionsFor(entryPoint: EntryPoint | null): string {
  if (!entryPoint) {
    return t(
      "Write or drop your solution. It reads standard input, as on the judge.",
      "코드를 쓰거나 파일을 끌어다 놓으세요. 채점 사이트에서처럼 표준 입력을 읽으면 됩니다.",
    );
  }
  const [site, functionName] = entryPoint;
  return t(
    `Write or drop your solution: the function ${functionName}, as for ${site}.`,
    `${site}에 내는 것처럼 ${functionName} 함수를 쓰거나 파일을 끌어다 놓으세요.`,
  );
}

/** The command that judges a solution in a compiled language. It replaces the editor. */
function JudgeCommand({ alias, file }: { alias: string; file: string }): JSX.Element {
  return (
    <>
      <p>
        {t(
          "A browser cannot compile this language. With talchul installed, this command gives the same report:",
          "이 언어는 브라우저에서 컴파일할 수 없습니다. talchul을 설치하고 다음 명령을 실행하면 같은 보고서가 나옵니다.",
        )}
      </p>
      <pre class="code" tabIndex={0}>{`talchul judge ${alias} ${file}`}</pre>
    </>
  );
}

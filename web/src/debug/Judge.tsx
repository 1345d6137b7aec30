// A solution, and the judge's report on it.

import { javascriptLanguage } from "@codemirror/lang-javascript";
import { zipSync } from "fflate";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { work } from "../engine";
import type { Finding } from "../engine/calls";
import { messageOf, useTask } from "../engine/tasks";
import { download, dropping, readText } from "../files";
import { t } from "../language";
import { notice } from "../notice";
import { Choice, OpenButton, Progress, Styled } from "../parts/basics";
import { Replay } from "../parts/Replay";
import { load, save } from "../storage";
import { CodeEditor } from "./CodeEditor";
import { Sandbox } from "./sandbox";

const LANGUAGES = { py: "Python", js: "JavaScript" };
/** The usual file of each language that only the command can run. */
const OTHERS: Record<string, string> = {
  cpp: "main.cpp",
  java: "Main.java",
  c: "main.c",
  kt: "Main.kt",
  rs: "main.rs",
  go: "main.go",
};

interface Props {
  problem: string;
  function: [site: string, name: string] | null;
  /** Shows the search on an input. */
  onInput(input: string): void;
}

/** A browser's own error for JavaScript that does not parse names no line, so the editor's parser does. */
function withLine(refusal: string, source: string): string {
  const cursor = javascriptLanguage.parser.parse(source).cursor();
  while (!cursor.type.isError) if (!cursor.next()) return refusal;
  const lines = source.slice(0, cursor.from).trimEnd().split("\n");
  const [file] = refusal.split(":");
  // At the end, the browser blames a bracket of the function that the program is wrapped in.
  return source.slice(cursor.from).trim() === ""
    ? `${file}:${lines.length}: SyntaxError: Unexpected end of input\n`
    : refusal.replace(":", `:${source.slice(0, cursor.from).split("\n").length}:`);
}

export function Judge({ problem, function: callee, onInput }: Props): JSX.Element {
  const ending = load("setting", "ending") ?? "py";
  const isOther = ending in OTHERS;
  const key = `${problem}.${ending}`;
  const { file, source } = load("solution", key) ?? {
    file: OTHERS[ending] ?? `main.${ending}`,
    source: "",
  };
  const [judging, zipping] = [
    useTask<Finding & { key: string; source: string }>(),
    useTask<void>(),
  ];
  const result = useRef<HTMLElement>(null);
  useEffect(() => result.current?.scrollIntoView({ block: "nearest" }), [judging.value]);

  const judge = (): void =>
    judging.start(async (job) => {
      const sandbox = new Sandbox({ file, source, callee }, job.signal);
      try {
        job.onProgress(
          ending === "py"
            ? t(
                "Starting Python, which is 13 MB the first time",
                "Python을 준비하는 중 (처음에는 13 MB를 받습니다)",
              )
            : "",
        );
        let refusal = await sandbox.start();
        if (refusal && ending === "js") refusal = withLine(refusal, source);
        job.onProgress(t("Making the tests", "테스트를 만드는 중"));
        const run = (request: string): Promise<string> => sandbox.run(request);
        const finding = await work("judge", { problem, file, source, refusal }, { ...job, run });
        return { ...finding, key, source };
      } finally {
        sandbox.stop();
      }
    });
  const open = async ([opened]: File[]): Promise<void> => {
    try {
      if (/\.in$|^input.*\.txt$/i.test(opened.name)) return onInput(await readText(opened));
      const own = opened.name
        .split(".")
        .pop()!
        .toLowerCase()
        .replace(/^[cm]js$/, "js")
        .replace(/^(cc|cxx)$/, "cpp");
      const its = Object.hasOwn({ ...LANGUAGES, ...OTHERS }, own) ? own : ending;
      const [name, replaced] = [`${problem}.${its}`, load("solution", `${problem}.${its}`)];
      const file = `${opened.name.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}_-]/gu, "_")}.${its}`;
      if (replaced?.source) {
        notice.value = {
          text: t("The file has replaced your code.", "코드를 파일 내용으로 바꿨습니다."),
          action: [t("Undo", "되돌리기"), () => save("solution", name, replaced)],
        };
      }
      save("solution", name, { file, source: await readText(opened) });
      save("setting", "ending", its);
    } catch (error) {
      notice.value = { text: `${opened.name}: ${messageOf(error)}`, isFault: true };
    }
  };
  const zip = (): void =>
    zipping.start(async (job) => {
      const encoder = new TextEncoder();
      const files = (await work("suite", { problem }, job)).flatMap(([name, input, answer]) => [
        [`${name}.in`, encoder.encode(input)],
        [`${name}.out`, encoder.encode(answer)],
      ]);
      download(
        `${problem}-tests.zip`,
        new Uint8Array(zipSync(Object.fromEntries(files), { level: 1 })),
      );
    });

  const finding =
    judging.progress === undefined && judging.value?.key === key ? judging.value : undefined;
  const prompt = callee
    ? t(
        `Write or drop your solution: the function ${callee[1]}, as for ${callee[0]}.`,
        `${callee[0]}에 내는 것처럼 ${callee[1]} 함수를 쓰거나 파일을 끌어다 놓으세요.`,
      )
    : t(
        "Write or drop your solution. It reads standard input, as on the judge.",
        "코드를 쓰거나 파일을 끌어다 놓으세요. 채점 사이트에서처럼 표준 입력을 읽으면 됩니다.",
      );
  return (
    <div class="column">
      <section class="card" {...dropping(open)}>
        <h2>{t("Your solution", "내 풀이")}</h2>
        <div class="row">
          <Choice
            label={t("Language", "언어")}
            value={ending}
            options={{
              ...LANGUAGES,
              cpp: "C++",
              java: "Java",
              c: "C",
              kt: "Kotlin",
              rs: "Rust",
              go: "Go",
            }}
            set={(ending) => {
              if (judging.progress !== undefined) judging.cancel();
              save("setting", "ending", ending);
            }}
          />
          <OpenButton label={t("Open a file", "파일 열기")} take={open} />
          {!isOther && (
            <button class="primary" disabled={source.trim() === ""} onClick={judge}>
              {t("Find a failing input", "반례 찾기")}
            </button>
          )}
        </div>
        {isOther ? (
          <>
            <p>
              {t(
                "A browser cannot compile this language. With talchul installed, this command gives the same report:",
                "이 언어는 브라우저에서 컴파일할 수 없습니다. talchul을 설치하고 다음 명령을 실행하면 같은 보고서가 나옵니다.",
              )}
            </p>
            <pre class="code" tabIndex={0}>{`talchul judge ${problem} ${file}`}</pre>
          </>
        ) : (
          <>
            <Progress task={judging} />
            <CodeEditor
              key={key + prompt}
              ending={ending}
              source={source}
              prompt={prompt}
              onChange={(source) =>
                save("solution", key, { file: load("solution", key)?.file ?? file, source })
              }
            />
            <p class="faint small">
              {t(
                "Your code stays in this browser. Time here is only a guide: a judge's machine may be faster or slower.",
                "코드는 이 브라우저 밖으로 나가지 않습니다. 브라우저에서 잰 시간은 참고용이며, 채점 서버와 다를 수 있습니다.",
              )}
            </p>
          </>
        )}
        <button onClick={zip}>{t("Download the tests", "테스트 내려받기")}</button>
        <Progress task={zipping} />
      </section>
      <div aria-live="polite">
        {finding && (
          <section class="card" ref={result} data-verdict={finding.verdict}>
            <h2>{t("The report", "채점 결과")}</h2>
            {finding.source !== source && (
              <p class="faint small">
                {t(
                  "The code has changed since this report.",
                  "이 결과가 나온 뒤에 코드가 바뀌었습니다.",
                )}
              </p>
            )}
            <pre class="code report" tabIndex={0}>
              <Styled spans={finding.report} />
            </pre>
            <div aria-live="off">
              <Replay panels={finding.panels} />
            </div>
            {finding.input !== null && (
              <p class="row">
                <button onClick={() => download(`${problem}.in`, finding.input!)}>
                  {t("Save this input", "이 입력 저장")}
                </button>
                <button onClick={() => onInput(finding.input!)}>
                  {t("Change it, and watch the search", "입력을 고쳐 가며 탐색 보기")}
                </button>
              </p>
            )}
          </section>
        )}
      </div>
    </div>
  );
}

import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";

import { ask, work } from "../engine";
import { useWork } from "../engine/tasks";
import { isKorean, t } from "../language";
import { notice } from "../notice";
import { Field, Progress, Trouble } from "../parts/basics";
import { Replay } from "../parts/Replay";
import { go } from "../router";
import { load, save } from "../storage";
import { Judge } from "./Judge";

export function Debug({ problem }: { problem?: string }): JSX.Element | null {
  const ideas = useMemo(() => ask("problems", {}), [isKorean.value]);
  const known = ideas
    .flatMap((idea) => idea.problems)
    .find(({ name, aliases }) => [name, ...aliases].includes(problem ?? ""));
  useLayoutEffect(() => {
    if (known) save("setting", "problem", known.name);
    else if (!problem) go(`#/debug/${load("setting", "problem") ?? "flood"}`, { replace: true });
  }, [problem]);
  if (!known)
    return problem ? <Trouble text={t("There is no such problem.", "없는 문제입니다.")} /> : null;
  return (
    <div class="debug">
      <header>
        <div>
          <h1>{t("The judge said “wrong”. Where?", "“틀렸습니다”, 어디서 틀렸을까요?")}</h1>
          <p class="faint">
            {t(
              "Get a tiny board that your program fails on, and the reason.",
              "내 프로그램이 틀리는 작은 반례와 그 이유를 찾아 줍니다.",
            )}
          </p>
        </div>
        <Field label={t("Problem", "문제")}>
          <select
            value={known.name}
            onChange={(event) => go(`#/debug/${event.currentTarget.value}`)}
          >
            {ideas.map(({ idea, problems }) => (
              <optgroup label={idea}>
                {problems.map(({ name, aliases, titles, summary }) => (
                  <option value={name}>
                    {aliases[0]} · {t(`${name}: ${summary}`, titles[0] ?? name)}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
        </Field>
      </header>
      <Problem key={known.name} problem={known.name} />
    </div>
  );
}

function Problem({ problem }: { problem: string }): JSX.Element {
  const statement = useMemo(() => ask("statement", { problem }), [isKorean.value]);
  const input = load("input", problem) ?? statement.example ?? "";
  const explaining = useWork((job) => work("explain", { problem, input }, job), [input]);
  const setInput = (text: string): void => save("input", problem, text);
  const replaceInput = (text: string): void => {
    const typed = load("input", problem);
    if (typed && typed !== text) {
      notice.value = {
        text: t("Your input is replaced.", "입력을 바꿨습니다."),
        action: [t("Undo", "되돌리기"), () => setInput(typed)],
      };
    }
    setInput(text);
    document.getElementById("input")?.scrollIntoView();
  };
  return (
    <>
      <div class="column">
        <section class="card">
          <h2>{t("The problem", "문제")}</h2>
          <dl class="findings">
            {statement.sections.map(([heading, text]) => (
              <div>
                <dt>{heading}</dt>
                <dd>
                  {text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}
                </dd>
              </div>
            ))}
          </dl>
        </section>
        <section class="card later" id="input">
          <h2>{t("Watch the search", "탐색 과정 보기")}</h2>
          <div class="pair">
            <Field label={t("An input", "입력")}>
              <textarea
                class="code"
                rows={6}
                wrap="off"
                spellcheck={false}
                value={input}
                onInput={(event) => setInput(event.currentTarget.value)}
              />
            </Field>
            <div class="field">
              <span>{t("The answer", "정답")}</span>
              <output class="code">{explaining.value?.answer}</output>
            </div>
          </div>
          <Progress task={explaining} />
          {explaining.value?.notes.map((note) => (
            <p class="caution small">{note}</p>
          ))}
          {explaining.value && <Replay panels={explaining.value.panels} />}
        </section>
      </div>
      <Judge problem={problem} function={statement.function} onInput={replaceInput} />
    </>
  );
}

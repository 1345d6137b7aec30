// The two cards of the Debug page that are about the problem, not about the user's solution: the
// statement, and a replay of the correct search on an input that the user can edit.

import type { ComponentChildren, JSX } from "preact";

import { callInWorker } from "../engine";
import { useAutoTask } from "../engine/tasks";
import { t } from "../language";
import { Field, Progress } from "../parts/basics";
import { Pictures } from "../parts/Pictures";
import { load, save } from "../storage";
import { EarlierVersions } from "./EarlierVersions";
import { INPUT_CARD_ID } from "./open-files";

interface StatementCardProps {
  sections: [heading: string, text: string][];
}

export function StatementCard({ sections }: StatementCardProps): JSX.Element {
  return (
    <section class="card">
      <h2>{t("The problem", "문제")}</h2>
      <dl class="findings">
        {sections.map(([heading, text]) => (
          <div>
            <dt>{heading}</dt>
            <dd>{withInlineCode(text)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** Shows the parts of `text` that are between backticks as code, as Markdown does. */
function withInlineCode(text: string): ComponentChildren {
  return text.split("`").map((part, index) => {
    const isCode = index % 2 === 1;
    return isCode ? <code>{part}</code> : part;
  });
}

interface SearchCardProps {
  problem: string;
  /** The statement's example input, which is shown until the user enters another input. */
  example: string | null;
}

/** An editable input, with its correct answer and a replay of the search that finds the answer. */
export function SearchCard({ problem, example }: SearchCardProps): JSX.Element {
  const input = load("input", problem) ?? example ?? "";
  const explainTask = useAutoTask(
    (job) => callInWorker("explain", { problem, input }, job),
    [input],
  );
  const explanation = explainTask.value;

  return (
    <section class="card later" id={INPUT_CARD_ID}>
      <h2>{t("Watch the search", "탐색 과정 보기")}</h2>
      <div class="pair">
        <Field label={t("An input", "입력")}>
          <textarea
            class="code"
            rows={6}
            wrap="off"
            spellcheck={false}
            value={input}
            onInput={(event) => save("input", problem, event.currentTarget.value)}
          />
        </Field>
        <div class="field">
          <span>{t("The answer", "정답")}</span>
          <output class="code">{explanation?.answer}</output>
        </div>
      </div>
      <EarlierVersions kind="input" name={problem} />
      <Progress task={explainTask} />
      {explanation?.notes.map((note) => (
        <p class="caution small">{note}</p>
      ))}
      {explanation && <Pictures pictures={explanation.pictures} />}
    </section>
  );
}

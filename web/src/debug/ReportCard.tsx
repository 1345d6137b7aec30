// The card that shows the judge's report, a replay of the failing input, and what to do next.

import type { JSX, Ref } from "preact";

import type { Judgement } from "../engine/calls";
import { download } from "../files";
import { t } from "../language";
import { StyledText } from "../parts/basics";
import { Pictures } from "../parts/Pictures";
import { replaceInput } from "./open-files";

interface ReportCardProps {
  /** Receives the card's element, so that the parent can scroll to it. */
  cardRef: Ref<HTMLElement>;
  problem: string;
  judgement: Judgement;
  /** Whether the user has changed the solution since it was judged. */
  isOutdated: boolean;
  /** Judges the solution again, without the timeout that left some tests untried. */
  onRunAllTests(): void;
}

export function ReportCard(props: ReportCardProps): JSX.Element {
  const { cardRef, problem, judgement, isOutdated, onRunAllTests } = props;
  return (
    <section class="card" ref={cardRef} data-verdict={judgement.verdict ?? "none"}>
      <h2>{t("The report", "채점 결과")}</h2>
      {isOutdated && (
        <p class="faint small">
          {t("The code has changed since this report.", "이 결과가 나온 뒤에 코드가 바뀌었습니다.")}
        </p>
      )}
      <pre class="code report" tabIndex={0}>
        <StyledText spans={judgement.report} />
      </pre>
      {/* A screen reader announces a new report, but must not announce every frame of a replay. */}
      <div aria-live="off">
        <Pictures pictures={judgement.pictures} />
      </div>
      {judgement.is_cut_short && (
        <p class="row">
          <button onClick={onRunAllTests}>{t("Run all the tests", "테스트 모두 실행")}</button>
        </p>
      )}
      {judgement.input !== null && <InputButtons problem={problem} input={judgement.input} />}
    </section>
  );
}

/** The buttons that save the report's input to a file, and that copy it to the search card. */
function InputButtons({ problem, input }: { problem: string; input: string }): JSX.Element {
  function copyToSearchCard(): void {
    replaceInput(problem, input, t("The input is replaced.", "입력을 바꿨습니다."));
  }

  return (
    <p class="row">
      <button onClick={() => download(`${problem}.in`, input)}>
        {t("Save this input", "이 입력 저장")}
      </button>
      <button onClick={copyToSearchCard}>
        {t("Change it, and watch the search", "입력을 고쳐 가며 탐색 보기")}
      </button>
    </p>
  );
}

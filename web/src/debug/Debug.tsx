// The Debug page, where a learner finds a small input on which their solution fails.
//
// The page has a menu of problems and two columns. One column shows the problem's statement, and
// replays the correct search on any input. The other holds the solution and the judge's report.
//
// A problem has one name of its own, such as `flood`, and an alias on each online judge that hosts
// it, such as `3055`. Work is stored under the name. The alias selects the time and memory limits,
// because they differ from site to site.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";

import { callEngine } from "../engine";
import type { Answer, ProblemSummary } from "../engine/calls";
import { fileDropHandlers } from "../files";
import { isKorean, t } from "../language";
import { ErrorScreen, Field } from "../parts/basics";
import { navigate } from "../router";
import { load, save } from "../storage";
import { Judge } from "./Judge";
import { openFiles } from "./open-files";
import { SearchCard, StatementCard } from "./ProblemCards";

/** The problem that a first-time visitor sees. */
const DEFAULT_PROBLEM = "flood";

/** All the problems, grouped by the idea that they teach. */
type ProblemGroups = Answer<"problems">;

/** A problem on one site. */
interface SelectedProblem {
  name: string;
  alias: string;
}

/** The whole page. `problem` is the name or alias in the page's address, if there is one. */
export function Debug({ problem: requested }: { problem?: string }): JSX.Element | null {
  const groups = useMemo(() => callEngine("problems", {}), [isKorean.value]);
  const selected = requested ? findProblem(groups, requested) : undefined;

  // Remember the selected problem. An address without a problem redirects to the remembered one.
  useLayoutEffect(() => {
    if (selected) {
      save("setting", "problem", selected.alias);
    } else if (!requested) {
      const lastVisited = load("setting", "problem") ?? DEFAULT_PROBLEM;
      navigate(`#/debug/${lastVisited}`, { replace: true });
    }
  }, [requested]);

  if (!requested) return null;
  if (!selected) return <ErrorScreen text={t("There is no such problem.", "없는 문제입니다.")} />;

  return (
    <div class="debug" {...fileDropHandlers((files) => openFiles(selected.name, files))}>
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
        <ProblemMenu groups={groups} selected={selected} />
      </header>
      <Columns key={selected.alias} name={selected.name} alias={selected.alias} />
    </div>
  );
}

/** Finds a problem by its name or an alias, ignoring case. A name selects the first alias. */
function findProblem(groups: ProblemGroups, requested: string): SelectedProblem | undefined {
  const isRequested = (name: string): boolean => name.toLowerCase() === requested.toLowerCase();

  for (const { name, aliases } of groups.flatMap((group) => group.problems)) {
    const alias = aliases.find(isRequested);
    if (alias) return { name, alias };
    if (isRequested(name)) return { name, alias: aliases[0] };
  }
  return undefined;
}

interface ProblemMenuProps {
  groups: ProblemGroups;
  selected: SelectedProblem;
}

function ProblemMenu({ groups, selected }: ProblemMenuProps): JSX.Element {
  function optionFor({ name, aliases, titles, summary }: ProblemSummary): JSX.Element {
    // The selected problem is listed under the alias whose limits apply.
    const alias = name === selected.name ? selected.alias : aliases[0];
    return (
      <option value={alias}>
        {alias} · {t(`${name}: ${summary}`, titles[0] ?? name)}
      </option>
    );
  }

  return (
    <Field label={t("Problem", "문제")}>
      <select
        value={selected.alias}
        onChange={(event) => navigate(`#/debug/${event.currentTarget.value}`)}
      >
        {groups.map(({ idea, problems }) => (
          <optgroup label={idea}>{problems.map(optionFor)}</optgroup>
        ))}
      </select>
    </Field>
  );
}

/** The two columns below the page's header. */
function Columns({ name, alias }: SelectedProblem): JSX.Element {
  const statement = useMemo(() => callEngine("statement", { problem: name }), [isKorean.value]);
  return (
    <>
      <div class="column">
        <StatementCard sections={statement.sections} />
        <SearchCard problem={name} example={statement.example} />
      </div>
      <Judge problem={name} alias={alias} entryPoint={statement.function} />
    </>
  );
}

// The form that asks the generator for a level, and adds the level to the user's pack. An "order"
// is the description of the wanted level, such as its size and its number of moves.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { callInWorker } from "../engine";
import type { OrderFields, With } from "../engine/calls";
import { useTask } from "../engine/tasks";
import { t } from "../language";
import { Checkbox, NumberField, Progress } from "../parts/basics";
import { addDraft } from "./drafts";
import { GoalChoice, MotionChoice } from "./ruleChoices";
import { MAX_MAP_SIDE } from "./sketch";

/** There is one key for each letter of the alphabet. */
const MAX_KEYS = 26;
const MAX_MOVES = 2000;
/** Each order gets a random seed below this number. */
const SEED_LIMIT = 1_000_000;

/** The values in the form. A number that is 0 is left out of the order. */
interface FormValues {
  motion: string;
  goal: string;
  rows: number;
  cols: number;
  keys: number;
  /** The lower bound for the length of the shortest route. */
  minMoves: number;
  /** The upper bound for the length of the shortest route. */
  maxMoves: number;
  /** The mechanics that the level must use, by the names that the generator has for them. */
  mechanics: With[];
  hasOneShortestRoute: boolean;
  hasNoDeadEnds: boolean;
}

const INITIAL_VALUES: FormValues = {
  motion: "walk",
  goal: "exit",
  rows: 0,
  cols: 0,
  keys: 2,
  minMoves: 0,
  maxMoves: 0,
  mechanics: ["water"],
  hasOneShortestRoute: false,
  hasNoDeadEnds: false,
};

interface OrderFormProps {
  /** Receives the name of the new draft. */
  onGenerated(draftName: string): void;
}

export function OrderForm({ onGenerated }: OrderFormProps): JSX.Element {
  const [values, setValues] = useState(INITIAL_VALUES);
  const generating = useTask<void>();

  function update(changes: Partial<FormValues>): void {
    setValues((current) => ({ ...current, ...changes }));
  }

  function generate(): void {
    const order = toOrder(values);
    generating.start(async (job) => {
      const { toml } = await callInWorker("generate", order, job);
      onGenerated(addDraft(toml));
    });
  }

  return (
    <section class="card">
      <h2>{t("Order a level", "레벨 자동 생성")}</h2>
      <OrderInputs values={values} update={update} />
      <OrderCheckboxes values={values} update={update} />
      <button class="primary" onClick={generate}>
        {t("Generate", "생성하기")}
      </button>
      <Progress task={generating} />
    </section>
  );
}

function toOrder(values: FormValues): OrderFields {
  return {
    motion: values.motion,
    goal: values.goal,
    unique: values.hasOneShortestRoute,
    with: values.mechanics,
    rows: values.rows || undefined,
    cols: values.cols || undefined,
    keys: values.keys || undefined,
    moves: moveRange(values),
    deny: values.hasNoDeadEnds ? ["dead-ends"] : [],
    seed: Math.floor(Math.random() * SEED_LIMIT),
  };
}

/**
 * Returns the wanted range for the length of the shortest route. A missing (0) minimum becomes half
 * the maximum, and a missing maximum becomes twice the minimum.
 */
function moveRange({ minMoves, maxMoves }: FormValues): OrderFields["moves"] {
  if (minMoves === 0 && maxMoves === 0) return undefined;
  if (minMoves === 0) return [Math.ceil(maxMoves / 2), maxMoves];
  if (maxMoves === 0) return [minMoves, 2 * minMoves];
  return [minMoves, maxMoves];
}

interface FormPartProps {
  values: FormValues;
  update(changes: Partial<FormValues>): void;
}

function OrderInputs({ values, update }: FormPartProps): JSX.Element {
  const any = t("any", "자동");
  return (
    <div class="fields">
      <MotionChoice value={values.motion} onChange={(motion) => update({ motion })} />
      <GoalChoice value={values.goal} onChange={(goal) => update({ goal })} />
      <NumberField
        label={t("Rows", "행")}
        value={values.rows}
        max={MAX_MAP_SIDE}
        zeroMeans={any}
        onChange={(rows) => update({ rows })}
      />
      <NumberField
        label={t("Columns", "열")}
        value={values.cols}
        max={MAX_MAP_SIDE}
        zeroMeans={any}
        onChange={(cols) => update({ cols })}
      />
      <NumberField
        label={t("Keys", "열쇠")}
        value={values.keys}
        max={MAX_KEYS}
        onChange={(keys) => update({ keys })}
      />
      <NumberField
        label={t("Moves from", "이동 횟수 하한")}
        value={values.minMoves}
        max={MAX_MOVES}
        zeroMeans={any}
        onChange={(minMoves) => update({ minMoves })}
      />
      <NumberField
        label={t("Moves to", "이동 횟수 상한")}
        value={values.maxMoves}
        max={MAX_MOVES}
        zeroMeans={any}
        onChange={(maxMoves) => update({ maxMoves })}
      />
    </div>
  );
}

function OrderCheckboxes({ values, update }: FormPartProps): JSX.Element {
  const mechanicLabels: [name: With, label: string][] = [
    ["water", t("Water", "물")],
    ["blocks", t("Blocks", "블록")],
    ["decoys", t("A decoy", "미끼 구슬")],
    ["climbs", t("A climb", "벽 넘기")],
    ["jumps", t("A jump", "점프")],
  ];

  function addMechanic(name: With): void {
    update({ mechanics: [...values.mechanics, name] });
    // A decoy is a marble, and only tilt levels have marbles.
    if (name === "decoys") update({ motion: "tilt" });
  }

  function removeMechanic(name: With): void {
    update({ mechanics: values.mechanics.filter((other) => other !== name) });
  }

  return (
    <div class="row">
      {mechanicLabels.map(([name, label]) => (
        <Checkbox
          label={label}
          isChecked={values.mechanics.includes(name)}
          onChange={(isChecked) => (isChecked ? addMechanic(name) : removeMechanic(name))}
        />
      ))}
      <Checkbox
        label={t("One shortest route", "최단 경로 하나만")}
        isChecked={values.hasOneShortestRoute}
        onChange={(hasOneShortestRoute) => update({ hasOneShortestRoute })}
      />
      <Checkbox
        label={t("No dead ends", "막다른 길 없이")}
        isChecked={values.hasNoDeadEnds}
        onChange={(hasNoDeadEnds) => update({ hasNoDeadEnds })}
      />
    </div>
  );
}

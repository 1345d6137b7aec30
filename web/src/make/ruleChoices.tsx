// The drop-down lists for a level's motion and goal. The editor and the generator's form share them.

import type { JSX } from "preact";

import { t } from "../language";
import { Choice } from "../parts/basics";

interface RuleChoiceProps {
  /** The rule's name as a level file writes it, such as "walk" or "exit". */
  value: string;
  onChange(value: string): void;
}

export function MotionChoice({ value, onChange }: RuleChoiceProps): JSX.Element {
  const motions = {
    walk: t("Walk", "걷기"),
    king: t("King: diagonals too", "킹: 대각선 포함"),
    knight: t("Knight", "나이트"),
    tilt: t("Tilt", "기울이기"),
  };
  return (
    <Choice label={t("Motion", "이동 방식")} value={value} options={motions} onChange={onChange} />
  );
}

export function GoalChoice({ value, onChange }: RuleChoiceProps): JSX.Element {
  const goals = {
    exit: t("Reach an exit", "출구에 닿기"),
    edge: t("Leave the map", "판 밖으로 나가기"),
    keys: t("Collect the keys", "열쇠 모두 모으기"),
    stop: t("Stop on an exit", "출구에 멈추기"),
  };
  return <Choice label={t("Goal", "목표")} value={value} options={goals} onChange={onChange} />;
}

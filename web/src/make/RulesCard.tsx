// The editor's form for a level's rules, its size and its tip.

import type { JSX } from "preact";

import type { Sketch } from "../engine/calls";
import { t } from "../language";
import { Field, NumberField } from "../parts/basics";
import type { EditGroup, EditSketch } from "./history";
import { GoalChoice, MotionChoice } from "./ruleChoices";
import { MAX_MAP_SIDE, captionOf, resize, sizeOf } from "./sketch";
import { useCaptionInput } from "./useCaptionInput";

/** The engine keeps the move limit in 32 bits. */
const MAX_MOVE_LIMIT = 2 ** 32 - 1;
/** The engine keeps the numbers of climbs and of jumps in 16 bits each. */
const MAX_CLIMBS_OR_JUMPS = 2 ** 16 - 1;

interface RulesCardProps {
  sketch: Sketch;
  editSketch: EditSketch;
}

export function RulesCard({ sketch, editSketch }: RulesCardProps): JSX.Element {
  const tipInput = useCaptionInput("tip", sketch, editSketch);
  const none = t("none", "없음");

  function setRule(rule: Partial<Sketch>, group?: EditGroup): void {
    editSketch((current) => ({ ...current, ...rule }), group);
  }

  return (
    <section class="card">
      <h2>{t("Rules", "규칙")}</h2>
      <div class="fields">
        <MotionChoice value={sketch.motion} onChange={(motion) => setRule({ motion })} />
        <GoalChoice value={sketch.goal} onChange={(goal) => setRule({ goal })} />
        <SizeFields sketch={sketch} editSketch={editSketch} />
        <NumberField
          label={t("Move limit", "이동 제한")}
          value={sketch.limit}
          max={MAX_MOVE_LIMIT}
          zeroMeans={none}
          onChange={(limit) => setRule({ limit }, "limit")}
        />
        <NumberField
          label={t("Climbs", "벽 넘기")}
          value={sketch.climbs}
          max={MAX_CLIMBS_OR_JUMPS}
          zeroMeans={none}
          onChange={(climbs) => setRule({ climbs })}
        />
        <NumberField
          label={t("Jumps", "점프")}
          value={sketch.jumps}
          max={MAX_CLIMBS_OR_JUMPS}
          zeroMeans={none}
          onChange={(jumps) => setRule({ jumps })}
        />
      </div>
      <Field label={t("A tip for the player", "플레이어에게 줄 도움말")}>
        <input placeholder={captionOf(sketch, "tip")} {...tipInput} />
      </Field>
    </section>
  );
}

/**
 * The numbers of rows and columns. An opened map that is larger than `MAX_MAP_SIDE` may keep its
 * size, but cannot grow.
 */
function SizeFields({ sketch, editSketch }: RulesCardProps): JSX.Element {
  const size = sizeOf(sketch.map);
  return (
    <>
      <NumberField
        label={t("Rows", "행")}
        value={size.rows}
        min={1}
        max={Math.max(MAX_MAP_SIDE, size.rows)}
        onChange={(rows) => editSketch((current) => resize(current, { rows }))}
      />
      <NumberField
        label={t("Columns", "열")}
        value={size.cols}
        min={1}
        max={Math.max(MAX_MAP_SIDE, size.cols)}
        onChange={(cols) => editSketch((current) => resize(current, { cols }))}
      />
    </>
  );
}

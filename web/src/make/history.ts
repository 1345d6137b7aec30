// Edits a stored draft, and records the edits so that this tab can undo and redo them.
//
// Other tabs may edit the same draft. So every edit starts from the draft as it is stored now, and
// not as it was last rendered. For the same reason, Undo cannot always restore an old copy. If the
// draft has changed since the step, a three-way merge removes only that step from it.
//
// A draft is a level that the user is making. Its sketch is its map, rules and captions as plain
// data. The history lasts as long as the draft is open in the editor.

import { useState } from "preact/hooks";

import { callEngine } from "../engine";
import type { Sketch } from "../engine/calls";
import { messageOf } from "../engine/tasks";
import { t } from "../language";
import { notice } from "../notice";
import { type Draft, load, save } from "../storage";
import { type NamedDraft, examine } from "./drafts";
import { mergeSketches } from "./merge";
import { hasSamePuzzle } from "./sketch";
import { type TextChange, applyTypedChange, asInTextArea, findChange, mergeTexts } from "./text";

/**
 * A label for edits that belong together, such as the cells of one stroke. Consecutive edits with
 * the identical label become one step, which is undone as a whole.
 */
export type EditGroup = string | object;

type SketchChange = (sketch: Sketch) => Sketch;

/** Applies a change to the draft's current sketch, and writes the result into the draft's text. */
export type EditSketch = (change: SketchChange, group?: EditGroup) => void;

/** The edit, or group of edits, that one Undo reverses. */
interface Step {
  before: Draft;
  after: Draft;
  /**
   * Whether the step was typed in the text. Typing can change things that a sketch does not hold,
   * such as comments.
   */
  isTyped: boolean;
  group?: EditGroup;
}

/** Typing that continues at one place in the text. This object is the group of those edits. */
interface TypingRun {
  /** The offset in the text area at which the latest change ended. */
  caret: number;
}

export interface DraftEditing {
  editSketch: EditSketch;
  /** Applies the user's typing. `value` is the whole new text of the text area. */
  editText(value: string): void;
  /** Undoes a step. It is undefined if there is no step to undo. */
  undo?: () => void;
  /** Redoes a step. It is undefined if there is no step to redo. */
  redo?: () => void;
}

/** Returns the functions that edit a draft. A component must use it for only one draft. */
export function useDraftEditing(rendered: NamedDraft): DraftEditing {
  const [history] = useState(() => new DraftHistory(rendered.name));
  return {
    editSketch: (change, group) => history.editSketch(change, group),
    editText: (value) => history.editText(rendered.text, value),
    undo: history.canUndo() ? () => history.undo() : undefined,
    redo: history.canRedo() ? () => history.redo() : undefined,
  };
}

/** The undo and redo stacks of one draft. Its methods do nothing if the draft has been deleted. */
class DraftHistory {
  private readonly undoStack: Step[] = [];
  private redoStack: Step[] = [];
  /** The latest run of typing. The caret is -1 until the user types. */
  private typingRun: TypingRun = { caret: -1 };

  constructor(private readonly draftName: string) {}

  canUndo(): boolean {
    return this.undoStack.length > 0;
  }

  canRedo(): boolean {
    return this.redoStack.length > 0;
  }

  undo(): void {
    this.reverseLastStep({ from: this.undoStack, to: this.redoStack });
  }

  redo(): void {
    this.reverseLastStep({ from: this.redoStack, to: this.undoStack });
  }

  editSketch(change: SketchChange, group: EditGroup | undefined): void {
    const current = load("draft", this.draftName);
    if (!current) return;

    // Write the sketch into the text as it was at the start of the group. That way, a field that
    // the user empties and then fills again stays on its original line.
    const start = this.stepToContinue(current, group)?.before ?? current;
    const text = textAfterChange(change, { current, start }) ?? current.text;
    this.commit(current, text, { isTyped: false, group });
  }

  /** Applies the user's typing, which has turned `renderedText` into `value` in the text area. */
  editText(renderedText: string, value: string): void {
    const current = load("draft", this.draftName);
    if (!current) return;

    const change = findChange(asInTextArea(renderedText), value);
    const typedText = applyTypedChange(renderedText, change);
    const text = mergeTexts(renderedText, typedText, current.text) ?? current.text;
    this.commit(current, text, { isTyped: true, group: this.typingRunFor(change) });
  }

  /** Returns the current run of typing if the change is next to its caret, or else a new run. */
  private typingRunFor(change: TextChange): TypingRun {
    const caretAfter = change.start + change.inserted.length;
    const { caret } = this.typingRun;
    if (caret >= change.start - 1 && caret <= change.end + 1) {
      this.typingRun.caret = caretAfter;
    } else {
      this.typingRun = { caret: caretAfter };
    }
    return this.typingRun;
  }

  /** Returns the last step, if it has this group and no other tab has edited the draft since. */
  private stepToContinue(current: Draft, group: EditGroup | undefined): Step | undefined {
    const last = this.undoStack.at(-1);
    if (!last || group === undefined) return undefined;
    return last.group === group && last.after.text === current.text ? last : undefined;
  }

  /** Stores the draft with a new text, and records that as a step or as part of the last step. */
  private commit(current: Draft, text: string, edit: Pick<Step, "isTyped" | "group">): void {
    if (text === current.text) {
      // Storing causes a render, so an input whose edit was refused shows its old value again.
      this.store(current, current.rank);
      return;
    }

    const continued = this.stepToContinue(current, edit.group);
    if (continued) this.undoStack.pop();
    this.redoStack = [];

    const before = continued?.before ?? current;
    if (text === before.text) {
      // The edits of the group have cancelled each other, so there is nothing to undo.
      this.store(before, current.rank);
      return;
    }
    const after = withText(current, text);
    this.undoStack.push({ before, after, ...edit });
    this.store(after, current.rank);
  }

  /** Reverses the last step of one stack, and records that as a step on the other stack. */
  private reverseLastStep({ from, to }: { from: Step[]; to: Step[] }): void {
    const current = load("draft", this.draftName);
    const step = from.pop();
    if (!current || !step) return;

    // The next edit must start a new step, even if it has the same group as an earlier one.
    const earlierStep = this.undoStack.at(-1);
    if (earlierStep) earlierStep.group = undefined;

    const result = draftWithout(step, current);
    if (result.text === current.text) {
      notice.value = {
        text: t(
          "Another tab has since changed the same part, so it stays as it is.",
          "그 뒤에 다른 탭에서 같은 부분을 고쳤기 때문에 그대로 둡니다.",
        ),
      };
    } else {
      to.push({ before: current, after: result, isTyped: step.isTyped });
    }
    this.store(result, current.rank);
  }

  /** Stores a version of the draft with its current rank, so that Undo never moves it in the pack. */
  private store(draft: Draft, rank: number): void {
    save("draft", this.draftName, { ...draft, rank });
  }
}

/** Replaces a draft's text. If the new text has no readable map, the old sketch stays. */
function withText(draft: Draft, text: string): Draft {
  const sketch = examine({ ...draft, text }).sketch ?? draft.sketch;
  const isPuzzleAsOpened = draft.isPuzzleAsOpened && hasSamePuzzle(sketch, draft.sketch);
  return { ...draft, text, sketch, isPuzzleAsOpened };
}

/** Returns the draft's text, changed to match a sketch, or undefined if that is impossible. */
function writeSketch({ text, legend }: Draft, sketch: Sketch): string | undefined {
  return callEngine("edit", { draft: { text, legend }, sketch }) ?? undefined;
}

/**
 * Applies a change to the sketch of `current`, and writes the result into the text of `start`.
 * If the change cannot be made, this shows the reason in a notice and returns undefined.
 */
function textAfterChange(
  change: SketchChange,
  { current, start }: { current: Draft; start: Draft },
): string | undefined {
  const { sketch } = examine(current);
  if (!sketch) {
    // The board still shows an earlier map. Writing that map would erase what the user has typed.
    notice.value = {
      text: t("Fix the text first, or undo it.", "먼저 텍스트를 고치거나 되돌려 주세요."),
    };
    return undefined;
  }

  const changed = change(sketch);
  try {
    // The engine refuses to draw a sketch that the editor could not show, such as a huge one.
    callEngine("draw", { sketch: changed });
  } catch (error) {
    notice.value = { text: messageOf(error) };
    return undefined;
  }

  const text = writeSketch(start, changed);
  if (text === undefined) {
    notice.value = {
      text: t(
        "This change cannot be written in the file's own symbols. Make it in the text.",
        "이 파일의 기호로는 이렇게 바꿀 수 없습니다. 텍스트에서 직접 고쳐 주세요.",
      ),
    };
  }
  return text;
}

/** Removes a step from the current draft. Whatever another tab has changed since then stays. */
function draftWithout(step: Step, current: Draft): Draft {
  if (current.text === step.after.text) return step.before;
  return withText(current, mergeReversal(step, current) ?? current.text);
}

/**
 * Merges two changes that both start from the step's `after`. "Mine" is this tab's Undo, which
 * leads back to `before`. "Theirs" is the other tab's edit, which leads to `current`. Returns the
 * merged text, or undefined if the changes conflict.
 */
function mergeReversal({ before, after, isTyped }: Step, current: Draft): string | undefined {
  const base = examine(after).sketch;
  const mine = examine(before).sketch;
  const theirs = examine(current).sketch;

  // Merging sketches is more precise, since it works cell by cell. But it would miss a typed change
  // to something that a sketch does not hold, such as a comment.
  if (base && mine && theirs) {
    const sketchShowsWholeStep = !isTyped || writeSketch(after, mine) === before.text;
    if (sketchShowsWholeStep) {
      const merged = mergeSketches(base, mine, theirs);
      return merged ? writeSketch(current, merged) : undefined;
    }
  }
  return mergeTexts(after.text, before.text, current.text);
}

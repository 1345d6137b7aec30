// Computes the figures (statistics such as the size and the fewest moves) for the table of the
// user's own levels, which are called drafts.
//
// The drafts are analyzed one after another in a worker. Results are cached by the draft's text, so
// after an edit only the edited draft is analyzed again.

import { useRef } from "preact/hooks";

import { type Job, callInWorker } from "../engine";
import { type Task, useAutoTask } from "../engine/tasks";
import { isKorean } from "../language";
import type { Draft } from "../storage";
import { examine } from "./drafts";

/** The time to wait after an edit, so that the editor's own analysis comes first. */
const DELAY_MILLIS = 250;

/** The cells of a draft's row in the table, or null if the draft is not a valid level. */
export type Figures = string[] | null;

type FigureCache = Map<string, Figures>;

interface PackFigures {
  /** Returns a draft's figures, or undefined if they have not been computed yet. */
  figuresOf(draft: Draft): Figures | undefined;
  task: Task<void>;
}

export function usePackFigures(drafts: Draft[]): PackFigures {
  const cache = useRef<FigureCache>(new Map()).current;
  const allTexts = drafts.map(({ text }) => text).join("\0");

  // Each report of progress renders the component again, which shows the rows computed so far.
  const task = useAutoTask(
    async (job) => {
      await new Promise((resolve) => setTimeout(resolve, DELAY_MILLIS));
      removeUnused(cache, drafts);
      await computeMissing(cache, drafts, job);
    },
    [allTexts],
  );
  return { figuresOf: (draft) => cache.get(cacheKey(draft)), task };
}

/**
 * Returns a key made of everything that the figures depend on: the language, the legend (the
 * meanings of the user's own symbols) and the text.
 */
function cacheKey({ legend, text }: Draft): string {
  return [isKorean.value, legend, text].join("\0");
}

function removeUnused(cache: FigureCache, drafts: Draft[]): void {
  const usedKeys = new Set(drafts.map(cacheKey));
  for (const key of cache.keys()) {
    if (!usedKeys.has(key)) cache.delete(key);
  }
}

async function computeMissing(cache: FigureCache, drafts: Draft[], job: Job): Promise<void> {
  for (const [index, draft] of drafts.entries()) {
    const key = cacheKey(draft);
    if (cache.has(key)) continue;

    const { level } = examine(draft);
    const analysis = level ? await callInWorker("analyze", { level }, job) : null;
    cache.set(key, analysis?.figures ?? null);

    const doneCount = index + 1;
    if (doneCount < drafts.length) job.onProgress(`${doneCount} / ${drafts.length}`);
  }
}

// The user's pack: the levels that they are making.

import { ask } from "../engine";
import type { LevelForms, Sketch } from "../engine/calls";
import { attempt, messageOf } from "../engine/tasks";
import { readText } from "../files";
import { t } from "../language";
import { notice } from "../notice";
import { type Draft, load, namesOf, save } from "../storage";
import { STARTER } from "./sketch";

const MOST_DRAFTS = 500;

export interface Named extends Draft {
  name: string;
}

export function drafts(): Named[] {
  const named = (name: string): Named[] => {
    const draft = load("draft", name);
    return draft ? [{ ...draft, name }] : [];
  };
  return namesOf("draft")
    .flatMap(named)
    .sort((a, b) => a.rank - b.rank);
}

/** The only level of a text. */
export function readOne(text: string): LevelForms & { notes: string[] } {
  const { levels, notes } = ask("read", { text, legend: "" });
  if (levels.length === 1) return { ...levels[0], notes };
  throw new Error(
    t(
      "This text holds several levels. Open it as a file.",
      "레벨이 여러 개 들어 있습니다. 파일로 열어 주세요.",
    ),
  );
}

/** The drafts that are levels, each as a line of JSON. */
export function playable(): (Named & { level: string })[] {
  return drafts().flatMap((draft) => {
    const level = attempt(() => readOne(draft.text)).value?.json;
    return level ? [{ ...draft, level }] : [];
  });
}

/** Adds drafts after the others, and returns the name of the first. */
export function add(levels: Pick<LevelForms, "toml" | "sketch">[]): string {
  const others = drafts();
  if (others.length + levels.length > MOST_DRAFTS) {
    throw new Error(
      t(
        `A pack here holds up to ${MOST_DRAFTS} levels.`,
        `여기서는 레벨을 ${MOST_DRAFTS}개까지 모을 수 있습니다.`,
      ),
    );
  }
  const names = levels.map(({ toml, sketch }, index) => {
    const name = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    save("draft", name, { text: toml, sketch, rank: (others.at(-1)?.rank ?? 0) + 1 + index });
    return name;
  });
  return names[0];
}

export const addDrafts = (text: string): string => add(ask("read", { text, legend: "" }).levels);

export const addSketch = (sketch: Sketch): string =>
  add([{ toml: ask("draw", { sketch }).text, sketch }]);

/** Adds the levels of some files, and returns the name of the first. */
export async function openFiles(files: File[], legend: string): Promise<string | undefined> {
  const [names, faults]: string[][] = [[], []];
  for (const file of files.sort((a, b) =>
    a.name.localeCompare(b.name, undefined, { numeric: true }),
  )) {
    let text: string | undefined;
    try {
      text = await readText(file);
      const { levels, notes } = ask("read", { text, legend });
      const [first] = levels;
      if (levels.length === 1 && !first.sketch.title) {
        names.push(addSketch({ ...first.sketch, title: file.name.replace(/\.\w+$/, "") }));
      } else names.push(add(levels));
      faults.push(...notes.map((note) => `${file.name}: ${note}`));
    } catch (error) {
      // An unfinished level can be saved, so it must open, to be finished.
      if (text !== undefined && /\.toml$/i.test(file.name) && drafts().length < MOST_DRAFTS) {
        names.push(add([{ toml: text, sketch: STARTER }]));
      }
      const advice =
        /\.csv$/i.test(file.name) && !legend
          ? t(
              "\nIf the file has symbols of its own, say what they mean under Make.",
              "\n다른 기호를 쓴 파일이라면 만들기 화면에서 내 기호를 적어 주세요.",
            )
          : "";
      faults.push(`${file.name}: ${messageOf(error)}${advice}`);
    }
  }
  if (faults.length > 0) notice.value = { text: faults.slice(0, 5).join("\n"), isFault: true };
  return names[0];
}

export function remove({ name, text, sketch, rank }: Named): void {
  save("draft", name, undefined);
  const restore = (): void => save("draft", name, { text, sketch, rank });
  notice.value = {
    text: t("The level is deleted.", "레벨을 지웠습니다."),
    action: [t("Undo", "되돌리기"), restore],
  };
}

/** Puts a draft before the one that is now before it. */
export function raise(all: Named[], index: number): void {
  const { name, text, sketch } = all[index];
  const before = all[index - 1].rank;
  save("draft", name, { text, sketch, rank: (before + (all[index - 2]?.rank ?? before - 2)) / 2 });
}

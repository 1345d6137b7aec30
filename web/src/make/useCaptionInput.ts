// Connects a text input to a caption, which is a level's title or tip.
//
// A level may have each caption in English and in Korean, but the editor has one input for both. On
// the Korean screen the input edits the Korean field, if the level has one. In every other case it
// edits the main field.

import { useRef } from "preact/hooks";

import type { Sketch } from "../engine/calls";
import { isKorean } from "../language";
import type { EditSketch } from "./history";
import { captionOf, withCaption } from "./sketch";

/** The props to give to an `<input>`. */
interface CaptionInputProps {
  value: string;
  onInput(event: { currentTarget: HTMLInputElement }): void;
}

export function useCaptionInput(
  mainCaption: "title" | "tip",
  sketch: Sketch,
  editSketch: EditSketch,
): CaptionInputProps {
  const koreanCaption = `${mainCaption}_ko` as const;
  // Emptying the input removes the Korean field. Remember that there was one, so that the next
  // key does not go into the English text.
  const hasHadKorean = useRef(false);
  if (captionOf(sketch, koreanCaption) !== "") hasHadKorean.current = true;
  const caption = isKorean.value && hasHadKorean.current ? koreanCaption : mainCaption;

  return {
    value: captionOf(sketch, caption),
    onInput(event) {
      const text = event.currentTarget.value;
      // The caption is also the edit's group, so that one Undo reverses all the typing.
      editSketch((current) => withCaption(current, caption, text), caption);
    },
  };
}

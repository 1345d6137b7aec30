// Small components that several screens use: text from the engine, messages, and form controls.

import type { ComponentChildren, JSX } from "preact";

import type { JsonSpan } from "../engine/calls";
import type { Task } from "../engine/tasks";
import { t } from "../language";
import { clamp } from "../numbers";

interface MarkupProps {
  html: string;
  class?: string;
}

/** Shows HTML or SVG from the engine. This is safe because the engine escapes all users' text. */
export function Markup({ html, class: className }: MarkupProps): JSX.Element {
  return <span class={className} dangerouslySetInnerHTML={{ __html: html }} />;
}

/**
 * Shows text from the engine in which some spans (pieces of the text) have a style, such as bold.
 */
export function StyledText({ spans }: { spans: JsonSpan[] }): JSX.Element {
  return <>{spans.map(([style, text]) => (style ? <span class={style}>{text}</span> : text))}</>;
}

/**
 * Shows a running task's progress, with a Cancel button. For a task that failed or was cancelled,
 * it says so. For any other task it shows nothing.
 */
export function Progress({ task }: { task: Task<unknown> }): JSX.Element | null {
  if (task.error !== undefined) return <ErrorMessage text={task.error} />;
  if (task.isCancelled) return <p class="faint">{t("Cancelled.", "취소했습니다.")}</p>;
  if (task.progress === undefined) return null;
  return (
    <p class="progress">
      <span class="spinner" />
      <span>{task.progress || t("Working…", "계산하는 중…")}</span>
      <button onClick={task.cancel}>{t("Cancel", "취소")}</button>
    </p>
  );
}

export function ErrorMessage({ text }: { text: string }): JSX.Element {
  return (
    <p class="message bad" role="alert">
      {text}
    </p>
  );
}

/** The screen that appears when the requested screen cannot be shown. `text` gives the reason. */
export function ErrorScreen({ text }: { text: string }): JSX.Element {
  return (
    <section class="card narrow">
      <h1>{t("This cannot be opened", "열 수 없습니다")}</h1>
      <ErrorMessage text={text} />
      <a class="button" href="#/play">
        {t("To the levels", "레벨 목록으로")}
      </a>
    </section>
  );
}

interface FieldProps {
  label: string;
  children: ComponentChildren;
}

/** Puts a label above a form control. */
export function Field({ label, children }: FieldProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface CheckboxProps {
  label: string;
  isChecked: boolean;
  onChange(isChecked: boolean): void;
}

export function Checkbox({ label, isChecked, onChange }: CheckboxProps): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={isChecked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  /** The text to show for each value. */
  options: Record<string, string>;
  onChange(value: string): void;
}

/** A drop-down list with a label. */
export function Choice({ label, value, options, onChange }: ChoiceProps): JSX.Element {
  return (
    <Field label={label}>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {Object.entries(options).map(([optionValue, text]) => (
          <option value={optionValue}>{text}</option>
        ))}
      </select>
    </Field>
  );
}

interface NumberFieldProps {
  label: string;
  value: number;
  min?: number;
  max: number;
  /** What 0 means, such as "none". If this is given, 0 is an empty field with this placeholder. */
  zeroMeans?: string;
  onChange(value: number): void;
}

/** A field for a whole number. A typed number is rounded, and moved into the allowed range. */
export function NumberField(props: NumberFieldProps): JSX.Element {
  const { label, value, min = 0, max, zeroMeans, onChange } = props;

  function format(number: number): string {
    return zeroMeans && number === 0 ? "" : String(number);
  }

  function parse(text: string): number {
    if (text === "") return zeroMeans ? 0 : value;
    return Math.round(Number(text));
  }

  function commit(input: HTMLInputElement): void {
    const number = clamp(parse(input.value), min, max);
    input.value = format(number);
    onChange(number);
  }

  // As a ref callback, this runs after every render. The `value` attribute would instead erase
  // what the user is typing whenever something else causes a render, such as a finished analysis.
  function showValueUnlessFocused(input: HTMLInputElement | null): void {
    if (input && input !== document.activeElement) input.value = format(value);
  }

  return (
    <Field label={label}>
      <input
        type="number"
        ref={showValueUnlessFocused}
        min={min}
        max={max}
        placeholder={zeroMeans}
        onChange={(event) => commit(event.currentTarget)}
      />
    </Field>
  );
}

interface OpenButtonProps {
  label: string;
  /** The file types to offer, in the syntax of the HTML attribute `accept`. */
  accept?: string;
  multiple?: boolean;
  /** Receives the files that the user has chosen. */
  onFiles(files: File[]): void;
}

/** A button that opens the browser's file chooser. */
export function OpenButton({ label, accept, multiple, onFiles }: OpenButtonProps): JSX.Element {
  function takeFiles(input: HTMLInputElement): void {
    onFiles([...(input.files ?? [])]);
    // Otherwise choosing the same file again would cause no event.
    input.value = "";
  }

  return (
    <label class="button">
      {label}
      <input
        class="unseen"
        type="file"
        accept={accept}
        multiple={multiple}
        onChange={(event) => takeFiles(event.currentTarget)}
      />
    </label>
  );
}

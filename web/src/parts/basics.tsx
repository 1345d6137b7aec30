// Small parts that every screen uses.

import type { ComponentChildren, JSX } from "preact";

import type { Piece, Span } from "../engine/calls";
import type { Task } from "../engine/tasks";
import { t } from "../language";

/** Markup from the core, which has escaped all that users wrote. */
export function Markup({ html, class: name }: { html: string; class?: string }): JSX.Element {
  return <span class={name} dangerouslySetInnerHTML={{ __html: html }} />;
}

export function Styled({ spans }: { spans: Span[] }): JSX.Element {
  return <>{spans.map(([style, text]) => (style ? <span class={style}>{text}</span> : text))}</>;
}

export function Legend({ pieces }: { pieces: Piece[] }): JSX.Element {
  return (
    <ul class="legend">
      {pieces.map(({ name, icon }) => (
        <li>
          <Markup html={icon} />
          {name}
        </li>
      ))}
    </ul>
  );
}

/** How far some work has got and a button to cancel it, or why it has no result. */
export function Progress({ task }: { task: Task<unknown> }): JSX.Element | null {
  if (task.error !== undefined) return <Fault text={task.error} />;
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

export function Fault({ text }: { text: string }): JSX.Element {
  return (
    <p class="message bad" role="alert">
      {text}
    </p>
  );
}

/** In place of a screen that cannot be shown. */
export function Trouble({ text }: { text: string }): JSX.Element {
  return (
    <section class="card narrow">
      <h1>{t("This cannot be opened", "열 수 없습니다")}</h1>
      <Fault text={text} />
      <a class="button" href="#/play">
        {t("To the levels", "레벨 목록으로")}
      </a>
    </section>
  );
}

export function Field({
  label,
  children,
}: {
  label: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Check(props: {
  label: string;
  isOn: boolean;
  set(isOn: boolean): void;
}): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={(event) => props.set(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export function Choice(props: {
  label: string;
  value: string;
  options: Record<string, string>;
  set(value: string): void;
}): JSX.Element {
  return (
    <Field label={props.label}>
      <select value={props.value} onChange={(event) => props.set(event.currentTarget.value)}>
        {Object.entries(props.options).map(([value, name]) => (
          <option value={value}>{name}</option>
        ))}
      </select>
    </Field>
  );
}

/** A whole number within bounds. With a `blank` for its meaning, 0 is shown as that. */
export function Count(props: {
  label: string;
  value: number;
  least?: number;
  most: number;
  blank?: string;
  set(value: number): void;
}): JSX.Element {
  const { label, value, least = 0, most, blank, set } = props;
  const shown = (number: number): string => (blank && number === 0 ? "" : String(number));
  const change = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const typed = input.value === "" && !blank ? value : Math.round(Number(input.value));
    const number = Math.max(least, Math.min(typed, most));
    input.value = shown(number);
    set(number);
  };
  // Not `value`, which would undo what is being typed whenever an analysis comes in.
  const sync = (input: HTMLInputElement | null): void => {
    if (input && input !== document.activeElement) input.value = shown(value);
  };
  return (
    <Field label={label}>
      <input
        type="number"
        ref={sync}
        min={least}
        max={most}
        placeholder={blank}
        onChange={change}
      />
    </Field>
  );
}

export function OpenButton(props: {
  label: string;
  accept?: string;
  multiple?: boolean;
  take(files: File[]): void;
}): JSX.Element {
  const change = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    props.take([...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <label class="button">
      {props.label}
      <input
        class="unseen"
        type="file"
        accept={props.accept}
        multiple={props.multiple}
        onChange={change}
      />
    </label>
  );
}

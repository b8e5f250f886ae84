import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { language, numeral, setLanguage, strings } from "../i18n.ts";
import { common } from "../words.ts";
import { classes } from "./classes.ts";
import { Icon, type IconName } from "./Icon.tsx";
import { wholeNumber } from "./numbers.ts";

const t = strings({
  range: (min: string, max: string) => [
    `Enter a whole number from ${min} to ${max}.`,
    `Saisissez un nombre entier de ${min} à ${max}.`,
  ],
});

export interface Controlled<T> {
  value: T;
  onChange(value: T): void;
}

export function IconButton(
  props: { icon: IconName; label: string; onClick(): void; disabled?: boolean },
) {
  const { icon, label, ...rest } = props;
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

export function Toggle(
  props: { on: boolean; onChange(on: boolean): void; children: ComponentChildren },
) {
  return (
    <button type="button" aria-pressed={props.on} onClick={() => props.onChange(!props.on)}>
      {props.children}
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: readonly T[];
  value: T | undefined;
  onChange(value: NoInfer<T>): void;
  children(option: T): ComponentChildren;
  /** Let long or many options take several lines. */
  wrap?: boolean;
}

/** A row of buttons, of which one is chosen. */
export function Choice<T>({ label, options, value, onChange, children, wrap }: ChoiceProps<T>) {
  return (
    <div class={wrap ? "cluster" : "choice"} role="group" aria-label={label}>
      {options.map((option, index) => (
        <Toggle
          key={index}
          on={option === value}
          onChange={() => onChange(option)}
        >
          {children(option)}
        </Toggle>
      ))}
    </div>
  );
}

interface StepperProps {
  label: string;
  onStep(by: 1 | -1): void;
  atLeast?: boolean;
  children: ComponentChildren;
}

/** A value between a minus and a plus. `atLeast` says that it can go no lower. */
export function Stepper({ label, onStep, atLeast, children }: StepperProps) {
  return (
    <div class="stepper" role="group" aria-label={label} data-repeats>
      <IconButton
        icon="minus"
        label={common.less(label)}
        disabled={atLeast}
        onClick={() => onStep(-1)}
      />
      <output>{children}</output>
      <IconButton icon="plus" label={common.more(label)} onClick={() => onStep(1)} />
    </div>
  );
}

interface NumberProps {
  value: number | undefined;
  onChange(value: number | undefined): void;
  min: number;
  max: number;
  label?: string;
  placeholder?: string;
  required?: boolean;
  class?: string;
}

/** Stops the form of the input that takes this ref from being sent, and says why. */
export function useValidity(fault: string) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.setCustomValidity(fault), [fault]);
  return input;
}

const ARROW_STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/**
 * A whole number, or nothing. Other text, or a number out of range, stops its form from being sent.
 * It is a text input: `type="number"` follows the mouse wheel, and drops a pasted `−`.
 */
export function NumberInput({ value, onChange, label, min, max, ...rest }: NumberProps) {
  // Half-typed text, such as a lone minus, has no value, and must not be overwritten.
  const [typed, setTyped] = useState<string>();
  const text = typed ?? String(value ?? "");
  const number = wholeNumber(text);
  const unreadable = number === undefined && text.trim() !== "";
  const valid = number === undefined
    ? !unreadable && !rest.required
    : min <= number && number <= max;
  const input = useValidity(valid ? "" : t.range(numeral(min), numeral(max)));
  // A value chosen elsewhere, such as a preset, replaces text that was left unreadable.
  useLayoutEffect(() => {
    if (document.activeElement !== input.current) setTyped(undefined);
  }, [value]);

  function type(text: string) {
    setTyped(text);
    onChange(wholeNumber(text));
  }

  function step(event: KeyboardEvent) {
    const by = ARROW_STEPS[event.key];
    if (!by) return;
    event.preventDefault();
    const from = number ?? wholeNumber(rest.placeholder ?? "") ?? 0;
    type(String(Math.min(max, Math.max(min, from + by))));
  }

  return (
    <input
      {...rest}
      ref={input}
      type="text"
      role="spinbutton"
      autocomplete="off"
      // A phone's numeric keypad has no minus.
      inputMode={min < 0 ? undefined : "numeric"}
      class={classes("number", rest.class)}
      aria-label={label}
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuenow={number}
      value={text}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={() => unreadable || setTyped(undefined)}
      onInput={(event) => type(event.currentTarget.value)}
      onKeyDown={step}
    />
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface SectionProps {
  title: string;
  children: ComponentChildren;
  action?: ComponentChildren;
  class?: string;
}

/** A part of a page, with a heading. */
export function Section({ title, children, action, class: name }: SectionProps) {
  const id = useId();
  return (
    <section class={classes("section", name)} aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {action}
      </header>
      {children}
    </section>
  );
}

export function Stat({ label, value }: { label: string; value: number }) {
  return (
    <div class="stat">
      <span>{label}</span> <b>{numeral(value)}</b>
    </div>
  );
}

export function LanguageSwitch() {
  const other = language.value === "fr" ? "en" : "fr";
  return (
    <button
      type="button"
      class="quiet language"
      lang={other}
      onClick={() => setLanguage(other)}
    >
      {other === "fr" ? "Français" : "English"}
    </button>
  );
}

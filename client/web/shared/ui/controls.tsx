import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { language, numeral, setLanguage } from "../i18n.ts";
import { common } from "../words.ts";
import { classes } from "./classes.ts";
import { Icon, type IconName } from "./Icon.tsx";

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

/** One option among a few, all in sight. */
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

/** A whole number, or nothing. What is out of range stops its form from being sent. */
export function NumberInput({ value, onChange, label, ...rest }: NumberProps) {
  // Half-typed text, such as a lone minus, has no value, and must not be overwritten.
  const [typed, setTyped] = useState<string>();
  const parse = (text: string) => /^-?\d+$/.test(text) ? Number(text) : undefined;
  return (
    <input
      {...rest}
      type="number"
      // A phone's numeric keypad has no minus.
      inputMode={rest.min < 0 ? undefined : "numeric"}
      class={classes("number", rest.class)}
      aria-label={label}
      value={typed ?? value ?? ""}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={() => setTyped(undefined)}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        onChange(parse(currentTarget.value));
      }}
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

/** A titled part of a page, under its ornamented rule. */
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

import { signal } from "@preact/signals";
import { recall, remember } from "./storage.ts";

export type Language = "en" | "fr";
export type Pair = readonly [en: string, fr: string];
type Phrase = Pair | ((...values: never[]) => Pair);
type Translated<T> = {
  readonly [K in keyof T]: T[K] extends (...values: infer V) => Pair ? (...values: V) => string
    : string;
};

function preferred(): Language {
  const wishes = [recall<string>("language") ?? "", ...navigator.languages];
  return wishes.find((tag) => /^(en|fr)\b/.test(tag))?.startsWith("fr") ? "fr" : "en";
}

export const language = signal(preferred());

export function setLanguage(chosen: Language) {
  remember("language", chosen);
  language.value = chosen;
}

/** French sets a space beside some marks, where a line must not break. */
const unbreakable = (french: string) => french.replace(/ (?=[:;?!»])|(?<=«) /g, "\u00a0");

export const translate = ([en, fr]: Pair): string => language.value === "fr" ? unbreakable(fr) : en;

/**
 * Each phrase is an [English, French] pair, or a function that returns one, so a missing
 * translation is a type error. Read a phrase while rendering, and it follows the language.
 */
export function strings<T extends Record<string, Phrase>>(phrases: T): Translated<T> {
  const translated = {};
  for (const [key, phrase] of Object.entries(phrases)) {
    Object.defineProperty(translated, key, {
      enumerable: true,
      get: () =>
        typeof phrase === "function"
          ? (...values: never[]) => translate(phrase(...values))
          : translate(phrase),
    });
  }
  return translated as Translated<T>;
}

export const signed = (value: number): string => value < 0 ? `−${-value}` : `+${value}`;
export const numeral = (value: number): string => String(value).replace("-", "−");

export const percent = (share: number): string =>
  share.toLocaleString(language.value, { style: "percent" });

export const listOf = (items: string[]): string =>
  new Intl.ListFormat(language.value).format(items);

// English readers differ on the 24-hour clock, so theirs is the browser's.
const CLOCKS = {
  en: new Intl.DateTimeFormat(undefined, { timeStyle: "short" }),
  fr: new Intl.DateTimeFormat("fr", { timeStyle: "short" }),
};
export const timeOf = (at: string): string => CLOCKS[language.value].format(new Date(at));

export const dateOf = (at: string): string =>
  new Date(at).toLocaleDateString(language.value, { dateStyle: "long" });

/** The same string whatever the case and accents. */
export const fold = (text: string): string =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** The French "de" before a name. An h or a y may be sounded, so only the five vowels elide it. */
export const ofName = (name: string): string =>
  /^[aeiouæœ]/.test(fold(name)) ? `d’${name}` : `de ${name}`;

import { useEffect, useState } from "preact/hooks";
import { welcomes } from "../live/welcomes.ts";

const TYPING_MS = 150;

export interface Reading<T> {
  preview?: T;
  error?: unknown;
  /** It answers an earlier question than the one now asked. */
  stale?: boolean;
}

/** The server's reading of what is being typed, once the typing pauses. With no `ask`, nothing. */
export function usePreview<T>(
  ask: ((signal: AbortSignal) => Promise<T>) | undefined,
  question: unknown[],
): Reading<T> {
  const [answer, setAnswer] = useState<Reading<T> & { to: unknown[] }>();
  useEffect(() => {
    if (!ask) return setAnswer(undefined);
    const stop = new AbortController();
    const settle = (reading: Reading<T>) =>
      stop.signal.aborted || setAnswer({ ...reading, to: question });
    const timer = setTimeout(() => {
      ask(stop.signal).then((preview) => settle({ preview }), (error) => settle({ error }));
    }, TYPING_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [...question, welcomes.value]);
  if (!ask || !answer) return {};
  return { ...answer, stale: question.some((part, place) => part !== answer.to[place]) };
}

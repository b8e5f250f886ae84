const LEADING = /^([-+−–])\s*(\d+)(?:[\s,;:]+|$)(.*)$/;
const TRAILING = /^(.*?)[\s,;:]+([-+−–])\s*(\d+)$/;

/** "-2, leg" and "leg -2" give the value too. A number with no sign is part of the name. */
export function readCondition(typed: string): { label: string; value?: number } {
  const text = typed.trim().replace(TRAILING, "$2$3 $1");
  const [, sign, digits, label] = LEADING.exec(text) ?? [];
  return sign ? { label, value: sign === "+" ? +digits : -digits } : { label: text };
}

/** Whole numbers as people type and paste them, and as the pages print them. */

/** Any dash becomes `-` and any space ` `. Invisible marks go. */
const plainSigns = (text: string): string =>
  text.replace(/\p{Cf}/gu, "").replace(/[\p{Pd}−]/gu, "-").replace(/\s/g, " ");

/** `−1`, `+ 2` or `1 000`. Anything else is no number, rather than the digits that it holds. */
export function wholeNumber(text: string): number | undefined {
  const plain = plainSigns(text).trim();
  if (!/^[-+]? *(\d+|\d{1,3}( \d{3})+)$/.test(plain)) return undefined;
  return Number(plain.replaceAll(" ", "")) || 0; // never −0
}

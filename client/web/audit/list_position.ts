/** Where the list of rolls was scrolled to, so that Back returns there even if rolls were added. */
export interface ListPosition {
  /** The last card on screen, and how far down the window it was. */
  roll: string;
  top: number;
  /** How many cards were loaded. */
  count: number;
}

const cards = () => [...document.querySelectorAll<HTMLElement>(".found [data-roll]")];

export function listPosition(): ListPosition | undefined {
  const all = cards();
  const last = all.findLast((card) => card.getBoundingClientRect().top < innerHeight);
  if (!last || scrollY === 0) return undefined;
  return { roll: last.dataset.roll!, top: last.getBoundingClientRect().top, count: all.length };
}

export function scrollBackTo({ roll, top }: ListPosition) {
  const card = cards().find(({ dataset }) => dataset.roll === roll);
  if (card) scrollBy(0, card.getBoundingClientRect().top - top);
}

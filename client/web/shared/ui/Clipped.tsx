/** Text that ends in a name. Cut to one line, it keeps the ending that tells namesakes apart. */
export function Clipped({ text }: { text: string }) {
  const [, start = text, end] = /^(.+?)((?: \d+)?(?: #\d+| \([^()]*\))?)$/.exec(text) ?? [];
  return (
    <>
      <span>{start}</span>
      {end && <span>{end}</span>}
    </>
  );
}

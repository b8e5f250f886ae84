import { percent } from "../i18n.ts";

/** With no `share`, the work has no known end. */
export function Progress({ label, share }: { label: string; share?: number }) {
  return (
    <label class="progress">
      <span>{label}</span>
      {share !== undefined && <b>{percent(share)}</b>}
      {share === undefined ? <progress key="unknown" /> : <progress value={share} />}
    </label>
  );
}

import type { HarmView, Severity } from "../generated/protocol.ts";
import { strings } from "../i18n.ts";
import { Icon } from "../ui/Icon.tsx";
import { severityName } from "../words.ts";

const t = strings({ unhurt: ["Unhurt", "Indemne"] });

export const SEVERITIES: Severity[] = ["fatigue", "severe", "critical"];

/** Each kind has its own shape: waves, a drop, a skull. `named` spells them out. */
export function Harm({ harm, named }: { harm: HarmView; named?: boolean }) {
  const suffered = SEVERITIES.filter((severity) => harm[severity] > 0);
  return (
    <span class="harm">
      {suffered.length === 0 && <span class="unhurt">{t.unhurt}</span>}
      {suffered.map((severity) => (
        <span key={severity} class={`harm-${severity}`} title={severityName[severity]}>
          <Icon name={severity} />
          <span class={named ? undefined : "visually-hidden"}>{severityName[severity]}</span>{" "}
          <b>{harm[severity]}</b>
        </span>
      ))}
    </span>
  );
}

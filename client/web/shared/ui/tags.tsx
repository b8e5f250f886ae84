import type { Visibility } from "../generated/protocol.ts";
import { common, visibilityName } from "../words.ts";
import { Icon, type IconName } from "./Icon.tsx";

/** Marks something that the table does not see. */
export function VeiledTag({ icon, children }: { icon: IconName; children: string }) {
  return (
    <span class="tag veiled">
      <Icon name={icon} />
      {children}
    </span>
  );
}

export const HiddenTag = () => <VeiledTag icon="secret">{common.hidden}</VeiledTag>;

export const VisibilityTag = ({ of }: { of: Visibility }) => (
  <VeiledTag icon={of}>{visibilityName[of]}</VeiledTag>
);

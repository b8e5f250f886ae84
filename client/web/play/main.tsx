import { effect } from "@preact/signals";
import { pageAddress, rememberedLink } from "@/link.ts";
import { Table } from "@/live/table.ts";
import { mount, NoLink, Seated } from "@/ui/page.tsx";
import { Phone } from "./Phone.tsx";

const link = rememberedLink("play");
const table = link && new Table(link);

// Another role's link opens that role's page.
effect(() => {
  const role = table?.seat.value?.role;
  if (link && role && role !== "player") location.replace(pageAddress(role, link));
});

mount(
  table
    ? (
      <Seated table={table}>
        {(state, seat) =>
          seat.role === "player" && <Phone table={table} state={state} seat={seat} />}
      </Seated>
    )
    : <NoLink />,
);

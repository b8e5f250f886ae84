/** Sending a backup file. `fetch` cannot tell how much of a body has gone. */
import type { Restored } from "@/generated/protocol.ts";
import { refusalOf, unreachable } from "@/http.ts";

const START_BYTES = 64 * 1024;

/** How many campaigns its first line announces: 0 if it is no backup. */
export async function campaignsIn(file: Blob): Promise<number> {
  // Without its zeros, UTF-16 reads as ASCII.
  const [header] = (await file.slice(0, START_BYTES).text()).replaceAll("\0", "").trim().split(
    "\n",
  );
  if (!header.includes('"arkadia-backup"')) return 0;
  return header.match(/"[0-9a-f-]{36}":/g)?.length ?? 1;
}

/** With neither `replace` nor `mend`, nothing can be lost. */
export interface Choice {
  replace?: boolean;
  mend?: boolean;
  campaign?: string;
}

export interface Sending {
  choice: Choice;
  signal: AbortSignal;
  onProgress(share: number): void;
}

export async function upload(hostKey: string, file: Blob, sending: Sending): Promise<Restored> {
  // Its start is enough for the server to say why not, and a browser may miss an early answer.
  const body = await campaignsIn(file) ? file : file.slice(0, START_BYTES);
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open("POST", `/api/restore?${new URLSearchParams(Object.entries(sending.choice))}`);
    call.setRequestHeader("Authorization", `Bearer ${hostKey}`);
    call.setRequestHeader("Content-Type", "application/octet-stream");
    call.responseType = "json";
    call.upload.onprogress = ({ loaded, total }) => sending.onProgress(total ? loaded / total : 1);
    call.onload = () =>
      call.status === 200 ? resolve(call.response) : reject(refusalOf(call.response));
    call.onerror = call.onabort = () => reject(unreachable());
    sending.signal.addEventListener("abort", () => call.abort());
    call.send(body);
  });
}

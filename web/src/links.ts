// Links that contain levels, so that sharing needs no server.
//
// `#/link/1/DATA` opens a level or a pack, and `#/watch/1/DATA/L-L-R` replays an attempt. The `1` is
// the version of the format. DATA is the levels as JSON Lines, compressed in the zlib format and
// written in base64url without padding. Every later release must still open these links.

import { callEngine } from "./engine";
import { t } from "./language";
import { notice } from "./notice";

const FORMAT_VERSION = "1";
/** The greatest length of a link's DATA. */
const MAX_DATA_LENGTH = 64_000;
/** The greatest length of the JSON Lines that DATA decompresses to. */
const MAX_TEXT_LENGTH = 2 ** 20;

function tooLargeMessage(): string {
  return t(
    "That is too much for a link. Send the pack as a file.",
    "링크에 담기에는 너무 큽니다. 파일로 보내 주세요.",
  );
}

/**
 * Copies a link to the clipboard, and shows it in a notice. Each of `levels` is a line of JSON.
 * With a `route`, the link replays those moves.
 */
export async function shareLink(levels: string[], route?: string[]): Promise<void> {
  const jsonLines = new Blob([levels.join("\n")]);
  const data = toBase64Url(await compress(jsonLines));
  if (data.length > MAX_DATA_LENGTH || jsonLines.size > MAX_TEXT_LENGTH) {
    notice.value = { text: tooLargeMessage(), isError: true };
    return;
  }

  const hash = route
    ? `#/watch/${FORMAT_VERSION}/${data}/${route.join("-")}`
    : `#/link/${FORMAT_VERSION}/${data}`;
  const link = new URL(hash, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    notice.value = { text: t("The link is copied.", "링크를 복사했습니다."), link };
  } catch {
    notice.value = { text: t("Copy this link:", "이 링크를 복사하세요:"), link };
  }
}

/** Returns the levels of a link, each as a line of JSON. An error's message is for the user. */
export async function readLink(version: string, data: string): Promise<string[]> {
  // Another number means a later format. A version that is not a number says nothing, so such a
  // link is read as the current format.
  if (/^\d+$/.test(version) && version !== FORMAT_VERSION) {
    throw new Error(
      t(
        "This link is for a newer talchul. Close its tabs, and open it again.",
        "더 새로운 talchul에서 만든 링크입니다. 탭을 모두 닫고 다시 열어 보세요.",
      ),
    );
  }
  if (data.length > MAX_DATA_LENGTH) throw new Error(tooLargeMessage());

  let text: string | null;
  try {
    text = await decompress(fromBase64Url(data));
  } catch {
    throw new Error(
      t(
        "This link is damaged. It may have been cut short: ask for it again.",
        "링크가 손상되었습니다. 중간에 잘렸을 수 있으니 다시 받아 보세요.",
      ),
    );
  }
  if (text === null) throw new Error(tooLargeMessage());
  return callEngine("read", { text });
}

async function compress(text: Blob): Promise<Uint8Array> {
  const compressed = text.stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(compressed).arrayBuffer());
}

/**
 * Returns the decompressed text, or null if it is longer than `MAX_TEXT_LENGTH`. Decompression
 * stops at the limit, so a small link that expands to a huge text cannot fill the memory.
 */
async function decompress(bytes: Uint8Array<ArrayBuffer>): Promise<string | null> {
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream())
    .getReader();

  let text = "";
  while (text.length <= MAX_TEXT_LENGTH) {
    const chunk = await reader.read();
    if (chunk.done) return text;
    text += chunk.value;
  }
  return null;
}

function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(data: string): Uint8Array<ArrayBuffer> {
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

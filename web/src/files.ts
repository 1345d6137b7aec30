// Reads the files that the user opens or drops, and saves files as downloads.
//
// A text file may be in any encoding that the command-line program reads, such as UTF-16 or CP949.
// The same Rust code detects and converts encodings here. It is a separate WebAssembly module, which
// is fetched when it is first needed, to keep the first load small.

import initEncodings, { decode, encode } from "../generated/talchul_encodings";
import encodingsUrl from "../generated/talchul_encodings_bg.wasm?url";
import { isBrowserKorean, isKorean, t } from "./language";

const MAX_FILE_BYTES = 4 * 1024 * 1024;
const BYTE_ORDER_MARK = "\ufeff";
/** The time that the browser has to start a download before its contents are freed. */
const DOWNLOAD_LIFETIME_MILLIS = 60_000;

export interface TextFile {
  /** The file's text, with its original line breaks and without a byte order mark. */
  text: string;
  /** The name of the file's encoding, which `downloadText` accepts. */
  encoding: string;
}

/**
 * Whether a file in a non-Unicode encoding is likely to be Korean. The command-line program decides
 * this by the system's language. Here it is enough that the browser or the interface is Korean.
 */
function isUserKorean(): boolean {
  return isKorean.value || isBrowserKorean();
}

let encodingsLoaded: Promise<unknown> | undefined;

/** Loads the encodings module once. If loading fails, the next call tries again. */
function loadEncodings(): Promise<unknown> {
  encodingsLoaded ??= initEncodings({ module_or_path: encodingsUrl }).catch((error: unknown) => {
    encodingsLoaded = undefined;
    throw error;
  });
  return encodingsLoaded;
}

/** Reads a text file and detects its encoding. */
export async function readFile(file: File): Promise<TextFile> {
  if (file.size > MAX_FILE_BYTES) {
    throw new Error(t("it is larger than 4 MiB", "4 MiB보다 큽니다"));
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  await loadEncodings();
  const [text, encoding] = decode(bytes, isUserKorean());
  return { text, encoding };
}

/** Reads a text file in any encoding, for a caller that will not save it again. */
export async function readText(file: File): Promise<string> {
  const { text } = await readFile(file);
  return text;
}

/**
 * Saves a text in an encoding that `readFile` reported. If that encoding lacks a character of the
 * text, the text is saved in UTF-8.
 */
export function downloadText(name: string, text: string, encoding = "UTF-8"): void {
  if (encoding === "UTF-8") {
    download(name, text);
  } else if (encoding === "UTF-8 with BOM") {
    download(name, BYTE_ORDER_MARK + text);
  } else {
    loadEncodings().then(
      () => download(name, new Uint8Array(encode(text, encoding, isUserKorean()))),
      // The user's work must be saved even if the module cannot be fetched.
      () => download(name, text),
    );
  }
}

/** Makes the browser save `contents` as a file. A string is written in UTF-8. */
export function download(name: string, contents: BlobPart): void {
  const url = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  const link = document.createElement("a");
  link.href = url;
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_LIFETIME_MILLIS);
}

interface DropHandlers {
  onDragOver(event: DragEvent): void;
  onDropCapture(event: DragEvent): void;
}

/** Returns the event handlers that make an element accept dropped files. */
export function fileDropHandlers(onFiles: (files: File[]) => void): DropHandlers {
  return {
    onDragOver(event) {
      // Preventing the default is how an element says that it accepts the drop.
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    },
    // The capture phase comes first, so a text editor inside the element does not insert the file.
    onDropCapture(event) {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      onFiles([...event.dataTransfer.files]);
    },
  };
}

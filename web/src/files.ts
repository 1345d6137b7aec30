// Files in and out.

import { t } from "./language";
import { notice } from "./notice";

const LARGEST = 4 << 20;

/** A file's text, in UTF-8 or by its byte order mark. */
export function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST) throw new Error(t("it is larger than 4 MiB", "4 MiB보다 큽니다"));
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => {
      const text = String(reader.result);
      if (text.includes("\ufffd")) {
        const advice = t(
          "is not in UTF-8, so some letters are lost. Save it as UTF-8.",
          "파일이 UTF-8이 아니어서 일부 글자가 깨졌습니다. UTF-8로 저장해 주세요.",
        );
        notice.value = { text: `${file.name} ${advice}`, isFault: true };
      }
      resolve(text);
    };
    reader.readAsText(file);
  });
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The handlers that make an element take dropped files. */
export function dropping(take: (files: File[]) => void): {
  onDragOver(event: DragEvent): void;
  onDropCapture(event: DragEvent): void;
} {
  return {
    onDragOver: (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    onDropCapture(event) {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      take([...event.dataTransfer.files]);
    },
  };
}

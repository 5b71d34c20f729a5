import { signal } from "@preact/signals";

/** A message about something that the user just did. It stays until the next, or until it is dismissed. */
export const notice = signal<string | undefined>(undefined);

export function notify(message: string): void {
  notice.value = message;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function notifyError(error: unknown): void {
  notify(sentence(error instanceof Error ? error.message : String(error)));
}

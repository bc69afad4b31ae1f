/** Where the library reports what no caller is waiting for. It is never given object contents. */
export interface Logger {
  info(message: string): void;
  warn(message: string): void;
}

export function messageOf(error: unknown): string {
  // Errors from another realm, such as Node's own under a test runner, fail `instanceof`.
  const { message, code } = (error ?? {}) as {
    message?: string;
    code?: string;
  };
  return message || code || String(error);
}

/** For reading an object that may have any shape: `undefined` if `read` trips over it. */
export function attempt<T>(
  read: () => T,
  onFailure?: () => void,
): T | undefined {
  try {
    return read();
  } catch {
    onFailure?.();
    return undefined;
  }
}

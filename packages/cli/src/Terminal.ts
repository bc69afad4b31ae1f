/** The command's three streams. */
export interface Terminal {
  /** All of standard input. Absent if that is a keyboard. */
  read?(): Promise<Uint8Array>;
  /** To standard output, which gets results only. */
  print(text: string): void;
  /** To standard error. */
  tell(text: string): void;
}

export const EXIT = {
  done: 0,
  /** The input is at fault or, for `diff`, differs. */
  found: 1,
  /** The command could not do its work. */
  failed: 2,
} as const;

/** A pull request, as the forge has it. */
export interface ForgePull {
  number: number;
  url: string;
  state: 'open' | 'merged' | 'closed';
  /** The one that merged it. */
  commit?: string;
  updatedAt: string;
}

export interface ForgeFile {
  bytes: Buffer;
  /** What the forge takes as proof that a change is to this content. */
  version: string;
}

/** Without `version` the file is new, and without `bytes` it is deleted. */
export interface FileChange {
  path: string;
  bytes?: Buffer;
  version?: string;
}

interface Commit {
  branch: string;
  /** If given, `branch` is new and starts from this one. */
  base?: string;
  /** The commit at which the files were read. */
  parent: string;
  message: string;
  files: FileChange[];
}

export interface PullText {
  title: string;
  body: string;
}

/** One repository. Every failure is a `ForgeError`. */
export interface Forge {
  headOf(branch: string): Promise<string | undefined>;
  /** A gzipped tar of the whole tree. */
  archive(commit: string): Promise<Buffer>;
  read(path: string, commit: string): Promise<ForgeFile | undefined>;
  /** Fails if a file has changed on the branch since it was read. */
  commit(commit: Commit): Promise<unknown>;
  open(branch: string, base: string, text: PullText): Promise<ForgePull>;
  find(branch: string, base: string): Promise<ForgePull | undefined>;
  get(number: number): Promise<ForgePull>;
  describe(number: number, text: PullText): Promise<ForgePull>;
  close(number: number): Promise<ForgePull>;
  /** Pages that hold at least all that have ended, the one that changed last first. */
  recent(): AsyncIterable<ForgePull[]>;
}

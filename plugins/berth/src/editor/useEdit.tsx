import { useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { reapply, type Reapplied } from '@berth/manifests';
import { Conflict } from './Conflict';
import { LeaveQuestion } from './LeaveQuestion';
import { isSame, type Draft } from './model/values';
import { usePreview } from './usePreview';

type Versioned<T> = {
  manifest: T;
  /** What is not stored yet has none. */
  version?: string;
};

export interface EditOptions<T, Preview, Saved> {
  /** As last loaded, or the blank of a new one. Another `version` is someone else's change. */
  stored: Versioned<T>;
  /** To open with a change already made, by default to `stored`. */
  start?: { draft: T; base?: Versioned<T> };
  /** Called once the user stops typing. None of the functions needs to be stable. */
  preview?(draft: T, version: string | undefined): Promise<Preview>;
  isPreviewable?(draft: T, isChanged: boolean): boolean;
  /** Previews only after `requestPreview`, and until the draft is set again. */
  previewsOnRequest?: boolean;
  /** What else `preview` reads, as JSON. */
  previewInputs?: unknown;
  save(draft: T, version: string | undefined): Promise<Saved>;
  /** Loads `stored` again. A save or a preview may fail because that is out of date. */
  refresh?(): Promise<unknown>;
  /** May leave the page, unasked. */
  onSaved?(saved: Saved): void;
  /** Whether something is typed beside the draft, such as a note. */
  hasOtherInput?: boolean;
  /** Whether the form stays when only the query of the address changes. */
  survivesQuery?: boolean;
  merge?(base: T, mine: T, theirs: T): Reapplied;
}

export type Edit<T = Draft, Preview = unknown> = ReturnType<
  typeof useEdit<T & (object | string), Preview, unknown>
> & {
  /** Where it is saved to. `submitLabel` takes the place of the form's own. */
  destination?: { choice: ReactNode; submitLabel?: string };
};

/** The draft of a form or a dialog, with its preview and its conflict. Draw `prompts` above the fields. */
export function useEdit<T extends object | string, Preview, Saved>(
  options: EditOptions<T, Preview, Saved>,
) {
  const { stored, start, refresh, hasOtherInput, merge = reapply } = options;
  const [base, setBase] = useState(start?.base ?? stored);
  const [opened] = useState(start?.draft ?? stored.manifest);
  const [draft, setDraft] = useState(opened);
  const [isUnreadable, setUnreadable] = useState(false);
  const [discards, setDiscards] = useState(0);
  const [requestedAt, setRequestedAt] = useState<number>();
  const [phase, setPhase] = useState<'open' | 'saving' | 'closed'>('open');

  const isChanged = !isSame(draft, base.manifest);
  const hasLooseInput = isUnreadable || Boolean(hasOtherInput);
  // A change that arrives during the save is most likely the save itself.
  const isOvertaken = phase === 'open' && stored.version !== base.version;
  const rebase = (next: T) => {
    setBase(stored);
    setDraft(next);
  };
  const discard = () => {
    rebase(stored.manifest);
    setRequestedAt(undefined);
    setDiscards(discards + 1);
  };
  const isCovered = () => !isChanged || isSame(draft, stored.manifest);
  if (isOvertaken && !hasLooseInput && isCovered()) rebase(stored.manifest);

  const isPreviewed =
    options.preview &&
    !isOvertaken &&
    (requestedAt || !options.previewsOnRequest) &&
    (options.isPreviewable?.(draft, isChanged) ?? true);
  const preview = usePreview(
    isPreviewed
      ? [draft, base.version, options.previewInputs, requestedAt]
      : undefined,
    () =>
      options.preview!(draft, base.version).catch(async error => {
        if (error.status === 409) await refresh?.();
        throw error;
      }),
  );

  const save = async (value = draft) => {
    setPhase('saving');
    try {
      // The next page may share what is loaded, and needs the saved version.
      const saved = await options.save(value, base.version).finally(refresh);
      flushSync(() => setPhase('closed'));
      options.onSaved?.(saved);
    } catch (error) {
      setPhase('open');
      throw error;
    }
  };

  const merged = isOvertaken && merge(base.manifest, draft, stored.manifest);
  const isTyped = hasLooseInput || (isChanged && !isSame(draft, opened));
  const prompts = (
    <>
      {merged && (
        <Conflict
          {...{ isChanged, isUnreadable }}
          base={base.manifest}
          theirs={stored.manifest}
          clashes={merged.clashes}
          onMerge={() => rebase(merged.value as T)}
          onDiscard={discard}
        />
      )}
      {isTyped && phase !== 'closed' && (
        <LeaveQuestion
          survivesQuery={options.survivesQuery}
          onDiscard={() =>
            flushSync(() => {
              discard();
              setPhase('closed');
            })
          }
        />
      )}
    </>
  );

  return {
    /** What the draft is a change to. */
    base,
    draft,
    setDraft(next: T) {
      setDraft(next);
      setRequestedAt(undefined);
      if (phase === 'closed') setPhase('open');
    },
    isChanged,
    /** Nothing can be saved until the user has answered the conflict in `prompts`. */
    isOvertaken,
    /** Whether leaving would lose something. */
    isTyped,
    preview,
    requestPreview: () => setRequestedAt(Date.now()),
    save,
    prompts,
    /** For the fields, to say that they hold input which is not in the draft. */
    setUnreadable,
    /** A key for the fields, so that a discard clears such input too. */
    discards,
  };
}

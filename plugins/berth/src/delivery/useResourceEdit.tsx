import { useState } from 'react';
import { isNamespaceName } from '@berth/manifests';
import { BerthError, type PullRequest } from '@berth/plugin-berth-common';
import { useNavigate } from 'react-router-dom';
import { useBerth, type BerthApi } from '../api/berthApiRef';
import { ONCE, useQuery } from '../api/useQuery';
import { textAt } from '../editor/model/values';
import { useEdit, type EditOptions } from '../editor/useEdit';
import { DestinationChoice, type Via } from './DestinationChoice';
import { usePullRequestLink } from './usePullRequestLink';

/** Calls a route that changes something. It gives no reply if the change went to Git. */
export type Write = BerthApi['call'];

export interface ResourceEditOptions<T, Preview, Saved> extends Omit<
  EditOptions<T, Preview, Saved>,
  'save'
> {
  place: {
    cluster: string;
    /** By default the draft's. `null` is for the PaasConfig. */
    namespace?: string | null;
    /** For a Secret, which never goes to Git. */
    isDirectOnly?: boolean;
  };
  /** What the page calls it, and the tool that would undo a write to the cluster. */
  managed?: { name: string; managedBy?: string };
  save(draft: T, version: string | undefined, write: Write): Promise<Saved>;
}

/** `useEdit`, for a change that goes to the cluster or, where the namespace has a place in Git, to a pull request. */
export function useResourceEdit<T extends object | string, Preview, Saved>({
  place,
  managed,
  ...options
}: ResourceEditOptions<T, Preview, Saved>) {
  const berth = useBerth();
  const navigate = useNavigate();
  const linkTo = usePullRequestLink();
  const { cluster } = place;
  const [chosen, choose] = useState<Via>('git');
  const [refusal, setRefusal] = useState<{ of: T; error: BerthError }>();

  const questionAbout = (draft: T) => {
    const namespace =
      place.namespace ?? textAt(draft, ['metadata', 'namespace']);
    const isPlaced =
      !place.isDirectOnly &&
      (place.namespace === null || isNamespaceName(namespace));
    return isPlaced ? { cluster, query: { namespace } } : undefined;
  };
  const isViaGit = (git?: { directWrites: boolean }) =>
    Boolean(git && (chosen === 'git' || !git.directWrites));

  const edit: ReturnType<typeof useEdit<T, Preview, unknown>> = useEdit({
    ...options,
    async save(draft, version) {
      // The page's own answer may not have come yet.
      const question = questionAbout(draft);
      const { git } = question
        ? await berth.call('getDestination', question)
        : { git: undefined };
      let pull: PullRequest | undefined;
      const propose = async (...[id, input]: Parameters<Write>) => {
        pull = await berth.propose(id, input, { joining: pull?.id });
      };
      const write = (isViaGit(git) ? propose : berth.call.bind(berth)) as Write;
      const saved = await options.save(draft, version, write).catch(error => {
        if (error instanceof BerthError) setRefusal({ of: edit.draft, error });
        throw error;
      });
      return { saved, pull };
    },
    onSaved({ saved, pull }) {
      if (!pull) options.onSaved?.(saved);
      const page = pull && linkTo(pull);
      if (page) navigate(page);
    },
  });

  const question = questionAbout(edit.draft);
  const git = useQuery('getDestination', question, ONCE).value?.git;
  return {
    ...edit,
    destination: {
      submitLabel: isViaGit(git) ? 'Open pull request' : undefined,
      choice: (
        <DestinationChoice
          {...{ cluster, git, managed }}
          via={isViaGit(git) ? 'git' : 'cluster'}
          refusal={refusal?.of === edit.draft ? refusal.error : undefined}
          onChange={choose}
        />
      ),
    },
  };
}

import {
  checkShape,
  differences,
  OWNER_ANNOTATION,
  PAAS,
  PaasSpec,
  withDifferences,
} from '@berth/manifests';
import type { ProjectOptions } from '@berth/plugin-berth-common';
import {
  getAt,
  reapply,
  setAt,
  textAt,
  type Draft,
  type Reapplied,
} from '../../editor';

export const NAME = ['metadata', 'name'];
const OWNER = ['metadata', 'annotations', OWNER_ANNOTATION];
const TEAM = ['spec', 'groups', 'team', 'query'];

/** A project that needs only a name. */
export function blankProject({
  groups: [owner],
  presets,
}: ProjectOptions): Draft {
  return {
    ...PAAS,
    metadata: { annotations: { [OWNER_ANNOTATION]: owner } },
    spec: {
      quota: presets.at(0)?.quota ?? {},
      namespaces: { dev: {} },
      groups: { team: { query: owner } },
    },
  };
}

/** In a new project, the access of the owner goes to whoever is chosen as that. */
export function withOwnersAccess(last: Draft, next: Draft): Draft {
  const [former, owner] = [textAt(last, OWNER), textAt(next, OWNER)];
  const follows =
    former !== owner &&
    getAt(next, TEAM.slice(0, -1)) !== undefined &&
    textAt(next, TEAM) === former &&
    getAt(next, ['spec']) === getAt(last, ['spec']);
  return follows ? setAt(next, TEAM, owner) : next;
}

/** By meaning, so that two people who each add a user to a group keep both. That takes a draft that fits the schema. */
export function reapplyProject(
  base: Draft,
  mine: Draft,
  theirs: Draft,
): Reapplied {
  if (checkShape(PaasSpec, mine.spec).length > 0)
    return reapply(base, mine, theirs);
  const { paas, clashes } = withDifferences(theirs, differences(base, mine));
  return { value: paas, clashes: clashes.map(({ path }) => path.join('.')) };
}

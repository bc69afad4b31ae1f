import {
  deployableType,
  readDeployable,
  refusalsAmong,
} from '@berth/manifests';
import type { FieldFinding } from '@berth/plugin-berth-common';
import { getAt, isSame, setAt, type Draft } from '../../editor';

export interface Rules {
  /** For a create: where the user may. */
  namespaces?: string[];
  /** For an edit. */
  stored?: Draft;
}

/** The backend's own rules, as far as they need no cluster. The editor reports blank fields. */
export function checkDraft(draft: Draft, rules: Rules): FieldFinding[] {
  const fillers = getAt(draft, ['spec', 'container'])
    ? undefined
    : deployableType(draft.kind)?.form.fillers;
  const filled = [
    ['metadata.name', 'name'],
    ['metadata.namespace', 'namespace'],
    ...Object.entries(fillers ?? {}).map(([key, value]) => [
      `spec.${key}`,
      value,
    ]),
  ].reduce((value, [field, filler]) => {
    const path = field.split('.');
    return getAt(value, path) === undefined
      ? setAt(value, path, filler)
      : value;
  }, draft);
  return [
    ...misplaced(draft, rules),
    ...refusalsAmong(readDeployable(filled).findings, rules.stored),
  ];
}

function misplaced(
  draft: Draft,
  { namespaces, stored }: Rules,
): FieldFinding[] {
  if (stored) {
    return ['kind', 'metadata.namespace', 'metadata.name']
      .filter(field => {
        const path = field.split('.');
        return !isSame(getAt(draft, path), getAt(stored, path));
      })
      .map(field => ({
        field,
        message: 'cannot be changed; create a new one',
      }));
  }
  const namespace = getAt(draft, ['metadata', 'namespace']);
  return typeof namespace === 'string' && !namespaces?.includes(namespace)
    ? [
        {
          field: 'metadata.namespace',
          message: `you may not deploy to ${namespace}, or it does not exist; choose another`,
        },
      ]
    : [];
}

import { useCallback, useEffect, useMemo } from 'react';
import { DEPLOYABLES, readDeployable } from '@berth/manifests';
import type {
  ApplicationOptions,
  DeployablePreview,
} from '@berth/plugin-berth-common';
import {
  ResourceForm,
  type Draft,
  type Edit,
  type Hints,
  type ResourceFormProps,
} from '../../editor';
import { Columns } from '../../layout/Columns';
import { Panel } from '../../layout/Panel';
import { checkDraft } from './checkDraft';
import { formOf } from './formOf';
import { PickerCluster } from './pickers';
import { Preview } from './Preview';
import { followRename } from './secretSlots';
import { SecretValuesContext, type SecretValues } from './useSecretValues';

interface DeployableEditorProps extends ResourceFormProps {
  edit: Edit<Draft, DeployablePreview>;
  title: string;
  cluster: string;
  options: ApplicationOptions;
  secrets: SecretValues;
}

/** Whether the cluster is worth asking about the draft. */
export function isComplete(
  draft: Draft,
  options: Parameters<typeof checkDraft>[1],
): boolean {
  return (
    Boolean(readDeployable(draft).resource) &&
    checkDraft(draft, options).length === 0
  );
}

/** The editor for all three kinds, beside a live preview. */
export function DeployableEditor({
  title,
  cluster,
  options,
  secrets,
  ...editor
}: DeployableEditorProps) {
  const { draft, base, preview, discards, setDraft, save } = editor.edit;
  const { values, setValues } = secrets;
  useEffect(() => setValues(new Map()), [discards, setValues]);
  const { apiVersion, kind } = draft;
  const stored = base.version ? base.manifest : undefined;
  const form = useMemo(() => {
    const plain = formOf({ apiVersion, kind });
    return {
      ...plain,
      hints: withOptions(plain.hints, options, Boolean(stored)),
    };
  }, [apiVersion, kind, options, stored]);
  const validate = useCallback(
    (value: Draft) => checkDraft(value, { ...options, stored }),
    [options, stored],
  );
  return (
    <Columns
      sticky
      main={
        <Panel title={title}>
          <PickerCluster.Provider value={cluster}>
            <SecretValuesContext.Provider value={secrets}>
              <ResourceForm
                {...editor}
                {...form}
                validate={validate}
                accepts={document =>
                  stored
                    ? document.kind === stored.kind
                    : DEPLOYABLES.some(type => type.kind === document.kind)
                }
                sendsAll={!stored}
                alsoSent={[...values]}
                onChange={next =>
                  setDraft(followRename(draft, next, [...values.keys()]))
                }
                onSubmit={async (value, others) => {
                  await secrets.write(value, base.version);
                  return editor.onSubmit
                    ? editor.onSubmit(value, others)
                    : save(value);
                }}
              />
            </SecretValuesContext.Provider>
          </PickerCluster.Provider>
        </Panel>
      }
      side={<Preview preview={preview} draft={draft} stored={stored} />}
    />
  );
}

function withOptions(
  hints: Hints,
  { namespaces, userId }: ApplicationOptions,
  isEdit: boolean,
): Hints {
  const user =
    userId === undefined ? 'a user that the cluster picks' : `UID ${userId}`;
  const help = `Such as registry.example.com/shop/web:1.4.2. It runs as ${user} on a read-only root filesystem, and can write to /tmp.`;
  return {
    ...hints,
    'metadata.namespace': isEdit ? { readOnly: true } : { options: namespaces },
    'metadata.name': isEdit
      ? { readOnly: true }
      : { help: 'Lower-case letters, digits and hyphens.' },
    'spec.image': { ...hints['spec.image'], help },
    'spec.container.image': { ...hints['spec.container.image'], help },
    'spec.hostname': { ...hints['spec.hostname'], readOnly: isEdit },
  };
}

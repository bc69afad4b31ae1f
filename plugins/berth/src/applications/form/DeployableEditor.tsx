import { useCallback, useMemo } from 'react';
import { LinkButton } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import { DEPLOYABLES, readDeployable } from '@berth/manifests';
import type { ApplicationOptions } from '@berth/plugin-berth-common';
import {
  ResourceEditor,
  type Draft,
  type Hints,
  type ResourceEditorProps,
} from '../../editor';
import { Panel } from '../../layout/Panel';
import { checkDraft } from './checkDraft';
import { formOf } from './formOf';
import { PickerCluster } from './pickers';
import { Preview } from './Preview';
import { usePreview } from './usePreview';

const useStyles = makeStyles(theme => ({
  columns: {
    display: 'grid',
    gap: `${theme.spacing(2)}px`,
    alignItems: 'start',
    gridTemplateColumns: 'minmax(0, 1fr)',
    [theme.breakpoints.up('md')]: {
      gridTemplateColumns: 'minmax(0, 3fr) minmax(0, 2fr)',
      '& > :last-child': {
        position: 'sticky',
        top: theme.spacing(2),
        maxHeight: `calc(100vh - ${theme.spacing(4)}px)`,
        overflowY: 'auto',
      },
    },
  },
}));

type Passed =
  'value' | 'onChange' | 'onSubmit' | 'submitLabel' | 'disabledReason';

export interface DeployableEditorProps extends Pick<
  ResourceEditorProps,
  Passed
> {
  title: string;
  cluster: string;
  options: ApplicationOptions;
  cancelTo: string;
  /** For an edit: what the draft started from. */
  base?: { manifest: Draft; version: string };
}

/** The editor for all three kinds, beside a live preview. */
export function DeployableEditor({
  title,
  cluster,
  options,
  cancelTo,
  base,
  ...editor
}: DeployableEditorProps) {
  const classes = useStyles();
  const { value } = editor;
  const { apiVersion, kind } = value;
  const stored = base?.manifest;
  const form = useMemo(() => {
    const plain = formOf({ apiVersion, kind });
    return {
      ...plain,
      hints: withOptions(plain.hints, options, Boolean(stored)),
    };
  }, [apiVersion, kind, options, stored]);
  const validate = useCallback(
    (draft: Draft) => checkDraft(draft, { ...options, stored }),
    [options, stored],
  );
  const isComplete = useMemo(
    () => readDeployable(value).resource && validate(value).length === 0,
    [value, validate],
  );
  const preview = usePreview(
    cluster,
    isComplete ? value : undefined,
    base?.version,
  );
  return (
    <div className={classes.columns}>
      <Panel title={title}>
        <PickerCluster.Provider value={cluster}>
          <ResourceEditor
            {...editor}
            {...form}
            validate={validate}
            findings={preview.error?.findings}
            accepts={document =>
              stored
                ? document.kind === stored.kind
                : DEPLOYABLES.some(type => type.kind === document.kind)
            }
            sendsAll={!base}
            actions={<LinkButton to={cancelTo}>Cancel</LinkButton>}
          />
        </PickerCluster.Provider>
      </Panel>
      <Preview preview={preview} draft={value} stored={stored} />
    </div>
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

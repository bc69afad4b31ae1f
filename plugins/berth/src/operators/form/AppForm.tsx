import { useMemo, useState, type ReactNode } from 'react';
import {
  BerthError,
  type OperatorKindDetail,
  type OperatorTroubleshooting,
} from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import Paper from '@material-ui/core/Paper';
import Alert from '@material-ui/lab/Alert';
import { useNavigate } from 'react-router-dom';
import { useBerth } from '../../api/berthApiRef';
import { useResourceEdit, type Write } from '../../delivery/useResourceEdit';
import {
  ResourceForm,
  type Draft,
  type EditOptions,
  type Hints,
} from '../../editor';
import { Stack } from '../../layout/Stack';
import { useCluster } from '../paths';
import { Troubleshooting } from '../Problems';
import { ComponentLink } from './ComponentLink';
import { formOf } from './formOf';
import { reapplyApp } from './reapplyApp';

export interface AppFormProps {
  kind: OperatorKindDetail;
  stored: EditOptions<Draft, unknown, unknown>['stored'];
  /** Told of each change before it is made. */
  onChange?(next: Draft, last: Draft): void;
  /** For `metadata`. It must keep its identity between renders. */
  hints: Hints;
  submitLabel: string;
  disabledReason?: string;
  managed?: { name: string; managedBy?: string };
  /** `how` is a dry run or a write. */
  send(how: Write, value: Draft, version?: string): Promise<unknown>;
  /** The pages to go to. */
  done: string;
  cancel: string;
  /** Drawn above the buttons. */
  children?(base: Draft, draft: Draft): ReactNode;
}

/** The editor for an instance. After a refusal it shows why, and keeps the input for a retry. */
export function AppForm({
  kind,
  stored,
  managed,
  onChange,
  hints,
  send,
  done,
  cancel,
  submitLabel,
  children,
  disabledReason,
}: AppFormProps) {
  const berth = useBerth();
  const navigate = useNavigate();
  const form = useMemo(() => {
    const described = formOf(kind);
    return { ...described, hints: { ...described.hints, ...hints } };
  }, [kind, hints]);
  const [lastRefusal, setRefusal] = useState<Error>();
  const edit = useResourceEdit({
    place: { cluster: useCluster() },
    managed,
    stored,
    merge: reapplyApp,
    previewsOnRequest: true,
    preview: (draft, version) =>
      send(berth.dryRun.bind(berth) as Write, draft, version),
    save: (draft, version, write) =>
      send(write, draft, version).catch(error => {
        setRefusal(error);
        throw error;
      }),
    onSaved: () => navigate(done),
  });
  const { draft, preview } = edit;
  const change = (next: Draft) => {
    onChange?.(next, draft);
    edit.setDraft(next);
  };
  const failure = preview.error ?? lastRefusal;
  const refusal = failure instanceof BerthError ? failure : undefined;
  const troubleshooting = refusal?.details.troubleshooting as
    OperatorTroubleshooting | undefined;
  const isChecked = !preview.isStale && (preview.value || preview.error);

  return (
    <Paper>
      <Box p={3} maxWidth={960}>
        <ResourceForm
          {...{ edit, disabledReason }}
          {...form}
          namespaced={kind.namespaced}
          onChange={change}
          submitLabel={lastRefusal ? 'Retry' : submitLabel}
          cancelTo={cancel}
          actions={
            <Button
              disabled={Boolean(disabledReason) || edit.isOvertaken}
              onClick={() => {
                setRefusal(undefined);
                edit.requestPreview();
              }}
            >
              Dry run
            </Button>
          }
        >
          <Box mt={3}>
            <Stack>
              <ComponentLink value={draft} onChange={change} />
              {children?.(edit.base.manifest, draft)}
              {troubleshooting && <Troubleshooting {...troubleshooting} />}
              {Boolean(isChecked) && !troubleshooting && (
                <Alert severity={preview.error ? 'error' : 'success'}>
                  {preview.error?.message ??
                    'The cluster would accept this. Nothing was stored.'}
                </Alert>
              )}
            </Stack>
          </Box>
        </ResourceForm>
      </Box>
    </Paper>
  );
}

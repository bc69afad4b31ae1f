import { useMemo } from 'react';
import type {
  AppDetails,
  AppOptions,
  RouteInput,
} from '@berth/plugin-berth-common';
import Typography from '@material-ui/core/Typography';
import { useNavigate } from 'react-router-dom';
import { useBerth } from '../api/berthApiRef';
import { ONCE, useQuery } from '../api/useQuery';
import { useResourceEdit } from '../delivery/useResourceEdit';
import { DiffView, ResourceForm, type Draft } from '../editor';
import { Columns } from '../layout/Columns';
import { Notice } from '../layout/Notice';
import { Panel } from '../layout/Panel';
import { Stack } from '../layout/Stack';
import { WhenLoaded } from '../layout/WhenLoaded';
import { checkChart, SCHEMA, SECTIONS } from './appDraft';
import { ChangeReview } from './ChangeReview';
import { usePageLink } from './paths';
import { useAppFields } from './useAppFields';

const NO_OPTIONS: AppOptions = { namespaces: [], catalogs: [] };
const OPEN_SECTIONS = SECTIONS.map(section => ({ ...section, open: true }));

export function EditApp({ address }: { address: RouteInput<'getApp'> }) {
  const loaded = useQuery('getApp', address, { keepLast: true });
  return (
    <WhenLoaded loaded={loaded}>
      {app => <Form address={address} app={app} refresh={loaded.reload} />}
    </WhenLoaded>
  );
}

function Form({
  address,
  app,
  refresh,
}: {
  address: RouteInput<'getApp'>;
  app: AppDetails;
  refresh(): Promise<unknown>;
}) {
  const { cluster, namespace, name } = address;
  const berth = useBerth();
  const navigate = useNavigate();
  const detail = usePageLink()(namespace, name);
  const inputOf = (manifest: Draft, version?: string) => ({
    ...address,
    body: { manifest, version: version! },
  });
  const edit = useResourceEdit({
    place: address,
    managed: app,
    stored: app.stored,
    refresh,
    isPreviewable: (_draft, isChanged) => isChanged,
    preview: (draft, version) =>
      berth.dryRun('replaceApp', inputOf(draft, version)),
    save: (draft, version, write) =>
      write('replaceApp', inputOf(draft, version)),
    onSaved: () => navigate(detail),
  });
  // Without them, the chart and its version are typed.
  const options =
    useQuery('getAppOptions', { cluster }, ONCE).value ?? NO_OPTIONS;
  const fields = useAppFields(cluster, options, edit);
  const hints = useMemo(
    () => ({
      ...fields.hints,
      'metadata.namespace': { readOnly: true },
      'metadata.name': { readOnly: true },
    }),
    [fields.hints],
  );
  const { value, error, isStale } = edit.preview;
  return (
    <Columns
      sticky
      main={
        <Panel title={`Edit ${name}`}>
          {fields.notice}
          <ResourceForm
            edit={edit}
            schema={SCHEMA}
            hints={hints}
            sections={OPEN_SECTIONS}
            onChange={fields.onChange}
            validate={checkChart}
            submitLabel="Save"
            disabledReason={app.abilities.edit.reason}
            cancelTo={detail}
          />
        </Panel>
      }
      side={
        <Panel title="Preview" aside={isStale && 'Checking…'}>
          <Stack>
            <DiffView
              label="Your changes"
              before={edit.base.manifest}
              after={edit.draft}
            />
            {error && (
              <Notice severity="error" title="This cannot be saved">
                {error.message}
              </Notice>
            )}
            {value && (
              <div>
                <ChangeReview change={value} />
              </div>
            )}
            {!edit.isChanged && (
              <Typography variant="body2" color="textSecondary">
                Change the version or the layers, and this shows what becomes of
                the values.
              </Typography>
            )}
          </Stack>
        </Panel>
      }
    />
  );
}

import { useMemo } from 'react';
import type { AppOptions, RouteInput } from '@berth/plugin-berth-common';
import { useNavigate } from 'react-router-dom';
import { useBerth } from '../api/berthApiRef';
import { ONCE, useQuery } from '../api/useQuery';
import { useResourceEdit } from '../delivery/useResourceEdit';
import { DiffView, ResourceForm, type Draft } from '../editor';
import { Columns } from '../layout/Columns';
import { Failure } from '../layout/Notice';
import { Panel } from '../layout/Panel';
import { Muted } from '../layout/Prose';
import { WhenLoaded } from '../layout/WhenLoaded';
import type { AppProps } from './AppActions';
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

function Form({ address, app, refresh }: AppProps) {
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
        <Panel title="Preview" aside={isStale && 'Checking…'} stacked>
          <DiffView
            label="Your changes"
            before={edit.base.manifest}
            after={edit.draft}
          />
          <Failure title="This cannot be saved" reason={error} />
          {value && (
            <div>
              <ChangeReview change={value} />
            </div>
          )}
          {!edit.isChanged && (
            <Muted>
              Change the version or the layers, and this shows what becomes of
              the values.
            </Muted>
          )}
        </Panel>
      }
    />
  );
}

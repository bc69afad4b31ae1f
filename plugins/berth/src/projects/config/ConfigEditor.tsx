import { useState } from 'react';
import { firstOf, PaasConfigSpec } from '@berth/manifests';
import type { PaasConfigDetails } from '@berth/plugin-berth-common';
import { useNavigate } from 'react-router-dom';
import { useBerth } from '../../api/berthApiRef';
import { useResourceEdit } from '../../delivery/useResourceEdit';
import {
  DiffView,
  Fold,
  ResourceForm,
  withoutServerFields,
  type Draft,
  type Schema,
} from '../../editor';
import { Columns } from '../../layout/Columns';
import { ConfirmDialog } from '../../layout/ConfirmDialog';
import { Lines } from '../../layout/Lines';
import { Panel } from '../../layout/Panel';
import { HINTS } from './configHints';
import { NoConfig, type ConfigProps } from './ConfigOverview';
import { ImpactPanel, lossesIn } from './ImpactPanel';
import { usePages } from './paths';

const SCHEMA = { properties: { spec: PaasConfigSpec } } as Schema;

type Stored = NonNullable<PaasConfigDetails['config']>;

export function ConfigEditor(props: ConfigProps) {
  // What was typed stays on the page even if the PaasConfig is deleted.
  const [first] = useState(props.details.config);
  const stored = props.details.config ?? first;
  return stored ? (
    <Editor {...props} stored={stored} />
  ) : (
    <NoConfig details={props.details} />
  );
}

function Editor({
  cluster,
  details,
  stored,
}: ConfigProps & { stored: Stored }) {
  const berth = useBerth();
  const navigate = useNavigate();
  const pages = usePages(cluster);
  const [question, setQuestion] = useState<{ save: Draft; losses: string[] }>();
  const inputOf = (draft: Draft, version?: string) => ({
    cluster,
    body: { manifest: withoutServerFields(draft), version: version! },
  });
  const impactOf = (draft: Draft, version?: string) =>
    berth.call('previewPaasConfig', inputOf(draft, version));
  const edit = useResourceEdit({
    place: { cluster, namespace: null },
    managed: { name: 'the PaasConfig', managedBy: stored.managedBy },
    stored,
    isPreviewable: (_draft, isChanged) => isChanged,
    preview: impactOf,
    save: (draft, version, write) =>
      write('replacePaasConfig', inputOf(draft, version)),
    onSaved: () => navigate(pages.overview),
  });
  const { base, isChanged, preview } = edit;
  const submit = async (manifest: Draft) => {
    // The projects may have changed since the panel was drawn.
    const losses = lossesIn(await impactOf(manifest, base.version)).map(
      ({ title, items, count }) => {
        const names = items.map(({ name }) => name);
        return `${title}: ${firstOf(names, 10, count)}`;
      },
    );
    if (losses.length > 0) setQuestion({ save: manifest, losses });
    else await edit.save(manifest);
  };
  const disabledReason =
    (!details.config && details.problem) ||
    details.edit.reason ||
    (!isChanged && 'Nothing is changed yet') ||
    (preview.isStale && 'Checking the projects…') ||
    undefined;

  return (
    <>
      <Columns
        sticky
        main={
          <Panel title="Edit the PaasConfig">
            <ResourceForm
              edit={edit}
              schema={SCHEMA}
              namespaced={false}
              hints={HINTS}
              submitLabel="Save"
              disabledReason={disabledReason}
              onSubmit={submit}
              cancelTo={pages.overview}
            />
          </Panel>
        }
        side={
          <ImpactPanel preview={preview}>
            {isChanged && (
              <Fold title="Your changes, as YAML">
                <DiffView
                  label="Your changes"
                  before={base.manifest}
                  after={withoutServerFields(edit.draft)}
                />
              </Fold>
            )}
          </ImpactPanel>
        }
      />
      {question && (
        <ConfirmDialog
          title="Save, with these effects?"
          confirmLabel="Save"
          run={() => edit.save(question.save)}
          onClose={() => setQuestion(undefined)}
        >
          <Lines lines={question.losses} />
        </ConfirmDialog>
      )}
    </>
  );
}

import { useState } from 'react';
import type { OperatorAppDetail } from '@berth/plugin-berth-common';
import Button from '@material-ui/core/Button';
import Typography from '@material-ui/core/Typography';
import { useResourceEdit } from '../../delivery/useResourceEdit';
import { DiffView, EditDialog, type Draft } from '../../editor';
import { Moment } from '../../history/Moment';
import { ObjectTable } from '../../layout/ObjectTable';
import { Panel } from '../../layout/Panel';
import { reapplyApp } from '../form/reapplyApp';
import { useAppInput } from '../paths';

export function History({ app }: { app: OperatorAppDetail }) {
  const [chosen, setChosen] = useState<{ spec: unknown }>();
  if (app.history.length === 0) return null;
  return (
    <Panel title="Earlier specs" aside="Of edits made in the portal">
      <ObjectTable
        label="Earlier specs"
        rows={app.history}
        byPlace
        columns={{
          'In use until': ({ replacedAt }) => <Moment at={replacedAt} />,
          'Replaced by': ({ replacedBy }) => replacedBy,
          Actions: ({ spec }) => (
            <Button size="small" onClick={() => setChosen({ spec })}>
              {app.may.edit ? 'Set back' : 'Compare'}
            </Button>
          ),
        }}
      />
      {chosen && (
        <SetBackDialog
          app={app}
          spec={chosen.spec}
          onClose={() => setChosen(undefined)}
        />
      )}
    </Panel>
  );
}

function SetBackDialog({
  app,
  spec,
  onClose,
}: {
  app: OperatorAppDetail;
  spec: unknown;
  onClose(): void;
}) {
  const input = useAppInput();
  const edit = useResourceEdit({
    place: { cluster: input.cluster },
    managed: app,
    stored: { manifest: app.manifest, version: app.revision },
    start: { draft: { ...app.manifest, spec } as Draft },
    merge: reapplyApp,
    save: (draft, revision, write) =>
      write('updateOperatorApp', {
        ...input,
        query: { ...input.query, revision: revision! },
        body: draft,
      }),
  });
  return (
    <EditDialog
      {...{ edit, onClose }}
      title={`Set ${app.name} back?`}
      confirmLabel="Set back"
      isReady={app.may.edit}
    >
      <Typography>
        Only its spec goes back. Its passwords, its data and its operator's
        version do not.
      </Typography>
      <DiffView
        label="What would change"
        before={{ spec: edit.base.manifest.spec }}
        after={{ spec: edit.draft.spec }}
      />
    </EditDialog>
  );
}

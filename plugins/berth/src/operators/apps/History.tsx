import { useState } from 'react';
import Button from '@material-ui/core/Button';
import Typography from '@material-ui/core/Typography';
import type { OperatorAppDetail } from '@berth/plugin-berth-common';
import { DiffView } from '../../editor';
import { ConfirmDialog } from '../../layout/ConfirmDialog';
import { ObjectTable } from '../../layout/ObjectTable';
import { Panel } from '../../layout/Panel';
import { appRoute, useOperatorApi } from '../useOperatorApi';

export function History({ app }: { app: OperatorAppDetail }) {
  const api = useOperatorApi();
  // It holds the instance as it was when the difference was shown.
  const [chosen, setChosen] = useState<{
    of: OperatorAppDetail;
    spec: unknown;
  }>();
  if (app.history.length === 0) return null;
  return (
    <Panel title="Earlier specs" aside="Of edits made in the portal">
      <ObjectTable
        label="Earlier specs"
        rows={app.history.map((entry, index) => ({
          ...entry,
          name: String(index),
        }))}
        columns={{
          'In use until': ({ replacedAt }) =>
            new Date(replacedAt).toLocaleString(),
          'Replaced by': ({ replacedBy }) => replacedBy,
          Actions: ({ spec }) => (
            <Button size="small" onClick={() => setChosen({ of: app, spec })}>
              {app.may.edit ? 'Set back' : 'Compare'}
            </Button>
          ),
        }}
      />
      {chosen && (
        <ConfirmDialog
          title={`Set ${app.name} back?`}
          confirmLabel="Set back"
          isReady={app.may.edit}
          run={() =>
            api.send(
              'PUT',
              appRoute(app, '', { revision: chosen.of.revision }),
              { ...chosen.of.manifest, spec: chosen.spec },
            )
          }
          onClose={() => setChosen(undefined)}
        >
          <Typography>
            Only its spec goes back. Its passwords, its data and its operator's
            version do not.
          </Typography>
          <DiffView
            label="What would change"
            before={{ spec: chosen.of.manifest.spec }}
            after={{ spec: chosen.spec }}
          />
        </ConfirmDialog>
      )}
    </Panel>
  );
}

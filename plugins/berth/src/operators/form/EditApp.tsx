import {
  isStandIn,
  PASSWORD_MASK,
  passwordPaths,
  replacePasswords,
} from '@berth/manifests';
import type {
  OperatorAppDetail,
  OperatorKindDetail,
} from '@berth/plugin-berth-common';
import { ONCE, useQuery } from '../../api/useQuery';
import { DiffView, Fold, type Draft, type Hints } from '../../editor';
import { Heading } from '../../layout/Heading';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { useAppInput, usePages } from '../paths';
import { AppForm } from './AppForm';

const HINTS: Hints = {
  'metadata.name': { readOnly: true },
  'metadata.namespace': { readOnly: true },
};

export function EditApp() {
  const input = useAppInput();
  const loadedApp = useQuery('getOperatorApp', input);
  const loadedKind = useQuery('getOperatorKind', input, ONCE);
  return (
    <WhenLoaded loaded={loadedApp}>
      {app => (
        <WhenLoaded loaded={loadedKind}>
          {kind => <Edit app={app} kind={kind} />}
        </WhenLoaded>
      )}
    </WhenLoaded>
  );
}

function Edit({
  app,
  kind,
}: {
  app: OperatorAppDetail;
  kind: OperatorKindDetail;
}) {
  const input = useAppInput();
  const page = usePages().app(app);
  return (
    <>
      <Heading back={[app.name, page]} title={`Edit ${app.name}`} />
      <AppForm
        kind={kind}
        hints={HINTS}
        managed={app}
        stored={{ manifest: app.manifest, version: app.revision }}
        submitLabel="Save"
        disabledReason={
          app.may.edit
            ? undefined
            : 'You may not edit this; ask for a role such as edit.'
        }
        send={(how, manifest, revision) =>
          how('updateOperatorApp', {
            ...input,
            query: { ...input.query, revision: revision! },
            body: manifest,
          })
        }
        done={page}
        cancel={page}
      >
        {(base, draft) => (
          <Fold title="Changes">
            <DiffView
              label="Changes"
              before={base}
              after={masked(draft, kind)}
            />
          </Fold>
        )}
      </AppForm>
    </>
  );
}

/** The stored passwords come as stand-ins. This hides those that were typed. */
function masked(draft: Draft, { descriptors }: OperatorKindDetail): Draft {
  const spec = replacePasswords(draft.spec, passwordPaths(descriptors), text =>
    isStandIn(text) ? text : `${PASSWORD_MASK} (new)`,
  );
  return { ...draft, spec };
}

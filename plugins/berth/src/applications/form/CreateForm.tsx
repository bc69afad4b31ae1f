import { useRef, useState } from 'react';
import {
  DEPLOYABLES,
  deployableType,
  type DeployableType,
} from '@berth/manifests';
import type { ApplicationOptions } from '@berth/plugin-berth-common';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { useBerth } from '../../api/berthApiRef';
import { useQuery } from '../../api/useQuery';
import { useResourceEdit } from '../../delivery/useResourceEdit';
import { textAt, type Draft } from '../../editor';
import { Notice } from '../../layout/Notice';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { nounOf, usePages } from '../paths';
import { hasNamespaces, NOWHERE } from '../deployOptions';

import { createAll } from './createAll';
import { DeployableEditor, isComplete } from './DeployableEditor';
import { useSecretValues } from './useSecretValues';

/** The URL may name the `kind` and the `namespace`. */
export function CreateForm({ cluster }: { cluster: string }) {
  const [query] = useSearchParams();
  const type = deployableType(query.get('kind')) ?? DEPLOYABLES[0];
  // It asks again while the user may deploy nowhere, since a new project may be on its way.
  const loaded = useQuery(
    'getApplicationOptions',
    { cluster, query: { kind: type.kind } },
    { isFinal: hasNamespaces },
  );
  return (
    <WhenLoaded loaded={loaded}>
      {options =>
        options.namespaces.length > 0 ? (
          <Form {...{ cluster, type, options }} />
        ) : (
          <Notice severity="info" title={NOWHERE}>
            {options.reason ??
              'Request a project, or ask its owner for a role in one.'}
          </Notice>
        )
      }
    </WhenLoaded>
  );
}

function Form({
  cluster,
  type,
  options,
}: {
  cluster: string;
  type: DeployableType;
  options: ApplicationOptions;
}) {
  const berth = useBerth();
  const pages = usePages();
  const navigate = useNavigate();
  const wanted = useSearchParams()[0].get('namespace');
  const { namespaces } = options;
  const namespace = namespaces.find(
    name => name === wanted || namespaces.length === 1,
  );
  const [blank] = useState<Draft>({
    apiVersion: type.apiVersion,
    kind: type.kind,
    metadata: namespace ? { namespace } : {},
    spec: type.form.blank,
  });
  const [created] = useState(() => new Set<string>());
  const others = useRef<Draft[]>([]);
  const kindOf = (draft: Draft) => (deployableType(draft.kind) ?? type).kind;
  const secrets = useSecretValues(cluster);
  const edit = useResourceEdit({
    ...secrets.editOptions,
    place: { cluster },
    stored: { manifest: blank },
    isPreviewable: draft => isComplete(draft, options),
    async save(draft, _version, write) {
      await createAll(
        [draft, ...others.current],
        (body, { dryRun }) =>
          dryRun
            ? berth.dryRun('createApplication', { cluster, body })
            : write('createApplication', { cluster, body }),
        created,
      );
      return draft;
    },
    onSaved: draft =>
      navigate(
        pages.detail({
          cluster,
          kind: kindOf(draft),
          namespace: textAt(draft, ['metadata', 'namespace'])!,
          name: textAt(draft, ['metadata', 'name'])!,
        }),
      ),
  });
  return (
    <DeployableEditor
      title={`New ${nounOf(kindOf(edit.draft))}`}
      cluster={cluster}
      options={options}
      edit={edit}
      secrets={secrets}
      submitLabel="Create"
      onSubmit={(draft, rest) => {
        others.current = rest;
        return edit.save(draft);
      }}
      cancelTo={pages.list(cluster)}
    />
  );
}

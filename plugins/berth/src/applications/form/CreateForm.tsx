import { useState } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import {
  DEPLOYABLES,
  deployableType,
  type DeployableType,
} from '@berth/manifests';
import type { ApplicationOptions } from '@berth/plugin-berth-common';
import { textAt, type Draft } from '../../editor';
import { Notice } from '../../layout/Notice';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { NOUNS, usePages } from '../paths';
import { NOWHERE, useOptions } from '../useOptions';
import { useWrites } from '../useWrites';
import { blankOf } from './blankOf';
import { createAll } from './createAll';
import { DeployableEditor } from './DeployableEditor';

/** The URL may name the `kind` and the `namespace`. */
export function CreateForm({ cluster }: { cluster: string }) {
  const [query] = useSearchParams();
  const type = deployableType(query.get('kind')) ?? DEPLOYABLES[0];
  return (
    <WhenLoaded loaded={useOptions(cluster, type.kind)}>
      {options =>
        options.namespaces.length > 0 ? (
          <Form
            {...{ cluster, type, options }}
            wanted={query.get('namespace')}
          />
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
  wanted,
}: {
  cluster: string;
  type: DeployableType;
  options: ApplicationOptions;
  wanted: string | null;
}) {
  const writes = useWrites();
  const pages = usePages();
  const navigate = useNavigate();
  const { namespaces } = options;
  const [draft, setDraft] = useState(() =>
    blankOf(
      type,
      namespaces.find(name => name === wanted || namespaces.length === 1),
    ),
  );
  const [created] = useState(() => new Set<string>());
  const { kind } = deployableType(draft.kind) ?? type;

  const submit = async (manifest: Draft, others: Draft[]) => {
    await createAll(
      [manifest, ...others],
      (each, mode) => writes.create(cluster, each, mode),
      created,
    );
    navigate(
      pages.detail({
        cluster,
        kind,
        namespace: textAt(manifest, ['metadata', 'namespace'])!,
        name: textAt(manifest, ['metadata', 'name'])!,
      }),
    );
  };
  return (
    <DeployableEditor
      title={`New ${NOUNS[kind]}`}
      cluster={cluster}
      options={options}
      value={draft}
      onChange={setDraft}
      submitLabel="Create"
      onSubmit={submit}
      cancelTo={pages.list(cluster)}
    />
  );
}

import { useMemo, useState } from 'react';
import Typography from '@material-ui/core/Typography';
import { useParams } from 'react-router-dom';
import { ONCE, useQuery } from '../../api/useQuery';
import { textAt } from '../../editor';
import { Heading } from '../../layout/Heading';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { bylineOf, iconOf } from '../apps/KindCatalog';
import { LazyIcon } from '../LazyIcon';
import { useCluster, usePages } from '../paths';
import { AppForm } from './AppForm';

export function CreateApp() {
  const { kind: name = '' } = useParams();
  const cluster = useCluster();
  const pages = usePages();
  const [namespace, setNamespace] = useState<string>();
  // Another namespace has other names to pick from. The form stays while those load.
  const loaded = useQuery(
    'getOperatorKind',
    { cluster, kind: name, query: { namespace } },
    { ...ONCE, keepLast: true },
  );
  const hints = useMemo(
    () => ({ 'metadata.namespace': { options: loaded.value?.namespaces } }),
    [loaded.value],
  );
  return (
    <WhenLoaded loaded={loaded}>
      {kind => (
        <>
          <Heading
            back={['Catalog', pages.catalog]}
            title={kind.title}
            icon={<LazyIcon of={iconOf(kind)} />}
          >
            <Typography color="textSecondary">
              {bylineOf(kind)}
              {kind.description && `: ${kind.description}`}
            </Typography>
          </Heading>
          <AppForm
            kind={kind}
            hints={hints}
            stored={{ manifest: kind.example }}
            onChange={(next, last) => {
              const chosen = textAt(next, ['metadata', 'namespace']) ?? '';
              const moved = chosen !== textAt(last, ['metadata', 'namespace']);
              if (moved && kind.namespaces.includes(chosen))
                setNamespace(chosen);
            }}
            submitLabel="Create"
            disabledReason={
              kind.canCreate
                ? undefined
                : `You may not create a ${kind.kind} anywhere that its operator serves; ask for a role such as edit.`
            }
            send={(how, manifest) =>
              how('createOperatorApp', {
                cluster,
                kind: kind.name,
                body: manifest,
              })
            }
            done={pages.apps}
            cancel={pages.catalog}
          />
        </>
      )}
    </WhenLoaded>
  );
}

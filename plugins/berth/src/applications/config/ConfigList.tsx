import { Link } from '@backstage/core-components';
import { deployableType } from '@berth/manifests';
import type { ConfigUser } from '@berth/plugin-berth-common';
import Typography from '@material-ui/core/Typography';
import { useSearchParams } from 'react-router-dom';
import { ONCE, useQuery } from '../../api/useQuery';
import { useMountedPages } from '../../health/useLinks';
import { Choice } from '../../layout/Choice';
import { FlexRow } from '../../layout/FlexRow';
import { onePerLine } from '../../layout/Lines';
import { PagedTable } from '../../layout/PagedTable';
import { Panel } from '../../layout/Panel';
import { Stack } from '../../layout/Stack';
import { applicationPages } from '../paths';
import { ConfigButton } from './ConfigButton';

const LABEL = 'Secrets and config';

/** The ConfigMaps and Secrets of the namespace that `?namespace=` names, or else of the first. */
export function ConfigList({
  cluster,
  namespaces,
}: {
  cluster: string;
  namespaces: string[];
}) {
  const [query, setQuery] = useSearchParams();
  const { applications } = useMountedPages();
  const namespace =
    namespaces.find(name => name === query.get('namespace')) ??
    namespaces.at(0);
  if (!namespace) return <Typography>It has no namespace yet.</Typography>;

  const place = { cluster, namespace };
  const nameOf = (user: ConfigUser) => {
    const kind = deployableType(user.kind)?.kind;
    const { name } = user;
    const words = `${user.kind} ${name}`;
    if (!applications || !kind) return words;
    const page = applicationPages(applications).detail({
      ...place,
      kind,
      name,
    });
    return <Link to={page}>{words}</Link>;
  };
  return (
    <Stack>
      <Panel title={LABEL}>
        <FlexRow gridGap={8} mt={2}>
          <Choice
            label="Namespace"
            value={namespace}
            options={namespaces.map(name => [name, name])}
            onChange={name => setQuery({ namespace: name })}
          />
          <NewButtons {...place} />
        </FlexRow>
      </Panel>
      <PagedTable
        label={LABEL}
        route="listConfig"
        input={place}
        empty={<Typography>None yet.</Typography>}
        columns={{
          Name: ({ name }) => name,
          Kind: ({ kind }) => kind,
          'Used by': ({ usedBy }) => onePerLine(usedBy.map(nameOf)),
          'Kept by': ({ owner }) => owner,
          Actions: ({ kind, name, owner }) => (
            <FlexRow gridGap={8}>
              <ConfigButton
                label={owner ? 'View' : 'Edit'}
                address={{ ...place, kind, name }}
              />
              {!owner && (
                <ConfigButton
                  deletes
                  label="Delete"
                  address={{ ...place, kind, name }}
                />
              )}
            </FlexRow>
          ),
        }}
      />
    </Stack>
  );
}

function NewButtons(place: { cluster: string; namespace: string }) {
  const input = { ...place, query: { limit: 0 } };
  const mayCreate = useQuery('listConfig', input, ONCE).value?.mayCreate;
  return (
    <>
      {(['Secret', 'ConfigMap'] as const).map(kind => (
        <ConfigButton
          key={kind}
          label={`New ${kind}`}
          disabled={!mayCreate?.[kind].allowed}
          address={{ ...place, kind, name: '' }}
        />
      ))}
      <Typography variant="caption">
        {mayCreate?.ConfigMap.reason ?? mayCreate?.Secret.reason}
      </Typography>
    </>
  );
}

import { stringifyEntityRef } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import Button from '@material-ui/core/Button';
import { WhenLoaded } from '../layout/WhenLoaded';
import { WithDrawer } from './drawer/WithDrawer';
import { Overview } from './overview/Overview';
import { useLiveObjects } from './useLiveObjects';

export function KubernetesTab() {
  const entityRef = stringifyEntityRef(useEntity().entity);
  return <EntityWorkloads key={entityRef} entityRef={entityRef} />;
}

function EntityWorkloads({ entityRef }: { entityRef: string }) {
  const { workloads, error, ended, retry, tokens, api, views } = useLiveObjects(
    { entityRef },
  );
  return (
    <>
      <WhenLoaded loaded={{ value: workloads.searched, error }}>
        {search => (
          <WithDrawer views={views} api={api}>
            <Overview
              searched={search}
              views={views}
              tokens={tokens}
              live={!error}
            />
          </WithDrawer>
        )}
      </WhenLoaded>
      {ended && (
        <Button variant="outlined" onClick={retry}>
          Try again
        </Button>
      )}
    </>
  );
}

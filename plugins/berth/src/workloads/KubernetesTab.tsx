import { stringifyEntityRef, type Entity } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import Button from '@material-ui/core/Button';
import { SUBJECT_ANNOTATION } from '../isKubernetesAvailable';
import { WhenLoaded } from '../layout/WhenLoaded';
import { WithDrawer } from './drawer/WithDrawer';
import { Overview } from './overview/Overview';
import { useLiveObjects } from './useLiveObjects';

export function KubernetesTab() {
  const { entity } = useEntity();
  return <EntityWorkloads key={stringifyEntityRef(entity)} entity={entity} />;
}

function EntityWorkloads({ entity }: { entity: Entity }) {
  const live = useLiveObjects({ entityRef: stringifyEntityRef(entity) });
  const { workloads, error, ended, retry, api, views } = live;
  const isByLabels = !entity.metadata.annotations?.[SUBJECT_ANNOTATION];
  return (
    <>
      <WhenLoaded loaded={{ value: workloads.searched, error }}>
        {searched => (
          <WithDrawer views={views} api={api}>
            <Overview {...{ searched, live, isByLabels }} />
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

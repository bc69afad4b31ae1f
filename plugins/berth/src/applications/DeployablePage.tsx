import type { ComponentType } from 'react';
import { DEPLOYABLES, deployableType } from '@berth/manifests';
import { BerthError, type DeployableDetails } from '@berth/plugin-berth-common';
import { useParams } from 'react-router-dom';
import { useQuery } from '../api/useQuery';
import { Notice } from '../layout/Notice';
import { PageFrame } from '../layout/PageFrame';
import { WhenLoaded } from '../layout/WhenLoaded';
import { nounOf, usePages, type Address } from './paths';

const EITHER = new Intl.ListFormat('en-GB', { type: 'disjunction' });

export interface DeployableProps {
  address: Address;
  details: DeployableDetails;
  /** It was deleted while the page was open, and `details` are its last. */
  isGone: boolean;
  /** Loads the details again now. */
  refresh(): Promise<unknown>;
}

type FrameProps = { View: ComponentType<DeployableProps> };

/** The frame of the pages about the deployable that the URL names. It keeps its details live. */
export function DeployablePage({ View }: FrameProps) {
  const { cluster = '', namespace = '', name = '', ...params } = useParams();
  const pages = usePages();
  const kind = deployableType(params.kind)?.kind;
  const address = kind && { cluster, namespace, kind, name };
  return (
    <PageFrame
      title={name}
      subtitle={kind && `The ${nounOf(kind)} in ${namespace} on ${cluster}`}
      parent={{ label: 'Applications', href: pages.list(cluster) }}
    >
      {address ? (
        <Live key={JSON.stringify(address)} address={address} View={View} />
      ) : (
        <Notice severity="error" title="There is no such page">
          The kind in its address must be{' '}
          {EITHER.format(DEPLOYABLES.map(type => type.singular))}.
        </Notice>
      )}
    </PageFrame>
  );
}

function Live({ address, View }: FrameProps & { address: Address }) {
  const { value, error, reload } = useQuery('getDeployable', address);
  const isGone = error instanceof BerthError && error.status === 404;
  return (
    <>
      {isGone && (
        <Notice severity="info" title={value ? 'It was deleted' : 'Not found'}>
          {error.message}
        </Notice>
      )}
      {(value || !isGone) && (
        <WhenLoaded
          loaded={{ value, reload, error: isGone ? undefined : error }}
        >
          {details => (
            <View {...{ address, details, isGone }} refresh={reload} />
          )}
        </WhenLoaded>
      )}
    </>
  );
}

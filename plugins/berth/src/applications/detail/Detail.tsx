import type { ReactNode } from 'react';
import { typeOf } from '@berth/manifests';
import type { DeployableDetails } from '@berth/plugin-berth-common';
import { getAt, textAt } from '../../editor';
import { DetailFrame } from '../../health/DetailFrame';
import {
  ConfigPanel,
  olderConfigNotes,
  useConfigInUse,
} from '../config/ConfigPanel';
import type { DeployableProps } from '../DeployablePage';
import { describeSchedule } from '../describeSchedule';
import { ActionBar } from './ActionBar';
import { Calls } from './Calls';
import { ComponentLink } from './ComponentLink';
import { ObjectStates } from './ObjectStates';
import { describeReplicas } from './replicas';
import { Runs } from './Runs';
import { useSetRequest } from './useSetRequest';

export function Detail(props: DeployableProps) {
  const { address, details, isGone } = props;
  const config = useConfigInUse(props);
  const { setRequest, dialog } = useSetRequest(props);
  if (isGone) return null;
  return (
    <DetailFrame
      subject={{ ...address, apiVersion: typeOf(address).apiVersion }}
      facts={factsOf(details)}
      notes={[...olderConfigNotes(config?.value), ...details.warnings]}
      setRequest={setRequest}
      actions={live => <ActionBar {...props} live={live} />}
    >
      {({ views: [view] }) => (
        <>
          {view && address.kind === 'SKIPJob' && <Runs view={view} />}
          {config && <ConfigPanel {...props} config={config} />}
          {dialog}
          <Calls address={address} calls={details.calls} />
          <ObjectStates objects={details.objects} />
        </>
      )}
    </DetailFrame>
  );
}

function factsOf(details: DeployableDetails): Record<string, ReactNode> {
  const { kind, name, namespace, manifest, schedule } = details;
  const isApp = kind === 'Application';
  return {
    'In the cluster':
      isApp && `${name}.${namespace}:${getAt(manifest, ['spec', 'port'])}`,
    Image: details.image || undefined,
    Pods: isApp && describeReplicas(getAt(manifest, ['spec', 'replicas'])),
    Schedule:
      Boolean(schedule) &&
      `${describeSchedule(schedule) ?? schedule} (${textAt(manifest, ['spec', 'cron', 'timeZone']) ?? "the cluster's time zone"})`,
    'Managed by': details.managedBy || undefined,
    Catalog: isApp && <ComponentLink name={name} namespace={namespace} />,
  };
}

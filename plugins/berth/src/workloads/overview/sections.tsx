import {
  entrancesOf,
  isApplication,
  isRoute,
  isRouting,
  loadOf,
  type Inventory,
  restartsOf,
  worstFirst,
  type Item,
  type ObjectType,
  formatDuration,
  formatPairs,
  msSince,
} from '@berth/health';
import type { ReactNode } from 'react';
import { firstOf } from '@berth/manifests';
import { Health } from '../../layout/Health';
import { onePerLine } from '../../layout/Lines';
import type { ClusterView } from '../diagnosis/ClusterView';
import { imagesOf, splitImage } from '../objects/images';
import { routesOf } from '../objects/links';
import { amountOf } from '../objects/usage';
import { OuterLink } from '../OuterLink';
import { Meter, UsageMeter } from './Meter';

type Column<T> = (item: T, view: ClusterView) => ReactNode;

/** One table of a cluster. The drawer shows the same columns for one object. */
export interface Section<T = Item> {
  label: string;
  itemsOf(inventory: Inventory): T[];
  columns: Record<string, Column<T>>;
}

const section = <T,>(definition: Section<T>) =>
  definition as unknown as Section;

const ofType = <Type extends ObjectType>(
  type: Type,
  label: string,
  columns: Section<Item<Type>>['columns'],
) => section({ label, itemsOf: inventory => inventory.all(type), columns });

const MAX_KEYS = 8;

function listKeys(...maps: (object | undefined)[]): string {
  const keys = maps.flatMap(map => Object.keys(map ?? {}));
  return firstOf(keys, MAX_KEYS) || '–';
}

const leadsIn = (item: Item) => isRoute(item) || isRouting(item);

const State: Column<Item> = (item, view) => {
  const state = view.stateOf(item);
  return state ? <Health {...state} /> : '–';
};
const CPU: Column<Item> = (item, view) => (
  <UsageMeter view={view} item={item} resource="cpu" />
);
const Memory: Column<Item> = (item, view) => (
  <UsageMeter view={view} item={item} resource="memory" />
);
const Age: Column<Item> = ({ object }, { now }) =>
  formatDuration(msSince(object.metadata.creationTimestamp, now));

export const SECTIONS: Section[] = [
  section({
    label: 'Workloads',
    itemsOf: inventory => inventory.workloads(),
    columns: {
      State,
      Image: item =>
        onePerLine(
          imagesOf(item).map(image => {
            const { name, version } = splitImage(image);
            return (
              <span title={image}>
                {name.split('/').at(-1)} <b>{version}</b>
              </span>
            );
          }),
        ),
      CPU,
      Memory,
    },
  }),
  section({
    label: 'Pods',
    itemsOf: inventory => worstFirst(inventory.all('pods')),
    columns: {
      State,
      Restarts: ({ object }) => restartsOf(object),
      Age,
      CPU,
      Memory,
    },
  }),
  ofType('horizontalpodautoscalers', 'Autoscalers', {
    State,
    Scales: ({ object: { spec } }) =>
      `${spec?.scaleTargetRef.kind} ${spec?.scaleTargetRef.name}`,
    Range: ({ object: { spec } }) =>
      `${spec?.minReplicas ?? 1} to ${spec?.maxReplicas}`,
    Load: item => onePerLine(loadOf(item)),
  }),
  ofType('services', 'Services', {
    State,
    Type: ({ object }) => object.spec?.type,
    Address: ({ object: { spec, status } }) =>
      onePerLine([
        spec?.clusterIP,
        ...(status?.loadBalancer?.ingress ?? []).map(
          ({ hostname, ip }) => hostname ?? ip,
        ),
      ]),
    Ports: ({ object }) =>
      (object.spec?.ports ?? [])
        .map(({ port, protocol = 'TCP' }) => `${port}/${protocol}`)
        .join(', '),
  }),
  ofType('ingresses', 'Ingresses', {
    Routes: item =>
      onePerLine(
        routesOf(item).map(({ address, service }) => (
          <>
            <OuterLink href={address} />
            {service && ` → ${service}`}
          </>
        )),
      ),
    Class: ({ object }) => object.spec?.ingressClassName ?? '–',
  }),
  section({
    label: 'Routes',
    itemsOf: inventory => inventory.all('customresources').filter(leadsIn),
    columns: {
      Routes: item =>
        onePerLine(
          entrancesOf(item).map(
            ({ url, host = 'Inside the cluster', service }) => (
              <>
                <OuterLink href={url ?? host} /> → {service}
              </>
            ),
          ),
        ),
      State,
    },
  }),
  ofType('configmaps', 'ConfigMaps', {
    Keys: ({ object }) => listKeys(object.data, object.binaryData),
    Age,
  }),
  ofType('secrets', 'Secrets', {
    Type: ({ object }) => object.type,
    Keys: ({ object }) => listKeys(object.data),
    Age,
  }),
  section({
    label: 'Storage',
    itemsOf: inventory => [
      ...inventory.all('persistentvolumeclaims'),
      ...inventory.all('persistentvolumes'),
    ],
    columns: {
      State,
      Size: ({ type, object }) =>
        type === 'persistentvolumes'
          ? object.spec?.capacity?.storage
          : (object.status?.capacity ?? object.spec?.resources?.requests)
              ?.storage,
      Class: ({ object }) => object.spec?.storageClassName ?? '–',
    },
  }),
  ofType('resourcequotas', 'Quotas', {
    Used: ({ object: { spec, status } }) => (
      <div style={{ display: 'flex', flexWrap: 'wrap', gap: '8px 24px' }}>
        {Object.entries(status?.hard ?? spec?.hard ?? {}).map(
          ([resource, hard]) => {
            const used = status?.used?.[resource] ?? 0;
            const most = amountOf(hard);
            return (
              <Meter
                key={resource}
                text={`${used} of ${hard}`}
                share={most ? (amountOf(used) ?? 0) / most : 1}
                note={resource}
              />
            );
          },
        )}
      </div>
    ),
  }),
  ofType('limitranges', 'Limit ranges', {
    Limits: ({ object }) =>
      onePerLine(
        (object.spec?.limits ?? []).flatMap(limit =>
          Object.entries({
            minimum: limit.min,
            maximum: limit.max,
            'default request': limit.defaultRequest,
            'default limit': limit.default,
          })
            .filter(([, pairs]) => pairs)
            .map(
              ([name, pairs]) => `${limit.type} ${name}: ${formatPairs(pairs)}`,
            ),
        ),
      ),
  }),
  section({
    label: 'Custom resources',
    itemsOf: inventory =>
      inventory
        .all('customresources')
        .filter(item => !isApplication(item) && !leadsIn(item)),
    columns: { State, API: ({ object }) => object.apiVersion, Age },
  }),
];

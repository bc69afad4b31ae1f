import { textAt, type ConfigReference } from '@berth/manifests';
import type { IPodSpec } from 'kubernetes-models/v1';

export type PodReference = Omit<ConfigReference, 'field'>;

/** The ConfigMaps and Secrets that a pod's containers are given. */
export function configOfPod(pod: IPodSpec): PodReference[] {
  const { containers, initContainers = [], volumes = [] } = pod;
  const pair = (configMap?: object, secret?: object) => [
    { ...configMap, kind: 'ConfigMap' },
    { ...secret, kind: 'Secret' },
  ];
  return [
    ...[...containers, ...initContainers].flatMap(
      ({ env = [], envFrom = [] }) => [
        ...env.flatMap(({ valueFrom }) =>
          pair(valueFrom?.configMapKeyRef, valueFrom?.secretKeyRef),
        ),
        ...envFrom.flatMap(from => pair(from.configMapRef, from.secretRef)),
      ],
    ),
    ...volumes.flatMap(({ configMap, secret, projected }) => [
      ...pair(configMap, { name: secret?.secretName }),
      ...(projected?.sources ?? []).flatMap(source =>
        pair(source.configMap, source.secret),
      ),
    ]),
  ].filter((each): each is PodReference => Boolean(textAt(each, ['name'])));
}

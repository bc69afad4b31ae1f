import { describeRef, refOf, type KubeObject, type Live } from '@berth/kube';
import {
  APPLICATION,
  describeFindings,
  definitionOf,
  deployableType,
  getAt,
  isSame,
  KINDS,
  SKIP_JOB,
  withoutDefaults,
  type Deployable,
} from '@berth/manifests';
import {
  applicationCreatePermission,
  applicationUpdatePermission,
} from '@berth/plugin-berth-common';
import type { Cluster } from '../platform/clusters';
import type {
  KindDelivery,
  KindPromotion,
  Spec,
} from '../platform/clusters/contributions';
import type { ObjectChange } from '../platform/editing/Staging';
import type { Visit } from '../platform/http/Visit';
import { itemTypeOf } from './deployableHealth';
import { renderContextOf } from './renderContextOf';
import { DeployableWriter } from './routes/DeployableWriter';
import { editableDeployable } from './routes/editable';
import { planOf } from './routes/foresee';
import { readTarget } from './routes/lookUp';
import { missingConfigOf, previewOf } from './routes/previewOf';

function write(visit: Visit, manifest: KubeObject, stored?: Live) {
  const writer = new DeployableWriter(visit);
  if (!stored) return writer.create(manifest);
  const version = editableDeployable.versionOf(stored as Deployable);
  return writer.replace(readTarget(visit.params), { manifest, version });
}

const promotion: KindPromotion = {
  kinds: [APPLICATION, SKIP_JOB],
  versionField: 'image',
  localFields: ['ingresses', 'replicas', 'resources'],
  relocate: (spec, { from, to, picked }) =>
    JSON.parse(JSON.stringify(spec), function inPlace(this: Spec, key, value) {
      // An extra container's resources wait to be asked for, like the main one's.
      if (key === 'resources' && 'name' in this && !picked.includes(key))
        return undefined;
      return key === 'namespace' && value === from ? to : value;
    }),
  write,
  async check(visit, manifest, stored) {
    const written = await write(visit, manifest, stored);
    const missing = await missingConfigOf(written.after, visit);
    const { quota, warnings } = await previewOf(visit, written, missing);
    const obstacles = [
      ...missing.map(finding => describeFindings([finding])),
      ...quota
        .filter(({ fits }) => fits === 'no')
        .map(({ resource, needed, free }) =>
          needed
            ? `It needs ${needed} of ${resource}, and the quota has ${free} left`
            : `The quota asks for ${resource}, which it does not set`,
        ),
    ];
    return {
      obstacles,
      warnings: warnings.filter(warning => !obstacles.includes(warning)),
    };
  },
};

export const deployableDelivery: KindDelivery = {
  covers: type => Boolean(definitionOf(type) && deployableType(type.kind)),
  typeOf: ({ kind }) => itemTypeOf(kind),
  permissions: {
    create: applicationCreatePermission,
    update: applicationUpdatePermission,
  },
  manifestOf: object => editableDeployable.manifestOf(object as Deployable),
  async withoutDefaults(manifest, { cache }) {
    const home = await cache.find(
      KINDS.namespace,
      manifest.metadata.namespace!,
    );
    return withoutDefaults(manifest as Deployable, home?.metadata.labels ?? {});
  },
  effectsOf,
  promotion,
};

async function effectsOf(
  { before, after }: ObjectChange,
  cluster: Cluster,
): Promise<string[]> {
  const [was, will] = await Promise.all(
    [before, after].map(async manifest => {
      const resource = manifest as Deployable | undefined;
      const plan =
        resource && planOf(resource, await renderContextOf(cluster, resource));
      return new Map(
        plan?.objects.map(object => [describeRef(refOf(object)), object]),
      );
    }),
  );
  if (after && will.size === 0)
    return ['Berth cannot tell yet what it becomes'];
  const effects = [...new Set([...will.keys(), ...was.keys()])].flatMap(
    name => {
      const pair = [was.get(name), will.get(name)] as const;
      if (!pair[0] || !pair[1])
        return `${name} is ${pair[0] ? 'deleted' : 'created'}`;
      if (isSame(...pair)) return [];
      const [old, next] = pair.map(object =>
        getAt(object, ['spec', 'template']),
      );
      return `${name} is changed${isSame(old, next) ? '' : ', which replaces its pods'}`;
    },
  );
  return effects.length > 0 ? effects : ['Nothing that runs is changed'];
}

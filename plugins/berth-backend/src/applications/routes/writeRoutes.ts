import type { KubeObject } from '@berth/kube';
import type { Handlers } from '../../platform/http/createRouter';
import { DeployableWriter } from './DeployableWriter';
import { readTarget } from './lookUp';
import { missingConfigOf, previewOf } from './previewOf';

export const writeRoutes = {
  createApplication: async visit =>
    (await new DeployableWriter(visit).create(visit.body)).after,

  async replaceDeployable(visit) {
    const target = readTarget(visit.params);
    return (await new DeployableWriter(visit).replace(target, visit.body))
      .after;
  },

  deleteDeployable: visit =>
    new DeployableWriter(visit).delete(
      readTarget(visit.params),
      visit.query.version,
    ),

  async runJob(visit) {
    const { metadata } = await new DeployableWriter(visit).run(
      readTarget(visit.params),
    );
    return { name: metadata.name };
  },

  async previewDeployable(visit) {
    const { manifest, version, writesSecret } = visit.body;
    const { kind, metadata } = manifest as Partial<KubeObject>;
    const writer = new DeployableWriter(visit, true);
    const tried =
      version === undefined
        ? await writer.create(manifest)
        : await writer.replace(readTarget({ ...metadata, kind }), {
            manifest,
            version,
          });
    return previewOf(
      visit,
      tried,
      await missingConfigOf(tried.after, visit, writesSecret),
    );
  },
} satisfies Partial<Handlers>;

import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import type { Portal } from './Portal';

export function createApplicationAction(portal: Portal) {
  return createTemplateAction({
    id: 'berth:application:create',
    description:
      'Creates an Application, as the user who runs the template. Where the namespace is changed only through Git, it opens a pull request.',
    supportsDryRun: true,
    schema: {
      input: {
        namespace: z => z.string(),
        name: z => z.string(),
        image: z => z.string(),
        port: z => z.number(),
        cluster: z =>
          z
            .string()
            .optional()
            .describe('Needed if several offer self-service'),
        spec: z =>
          z
            .record(z.string(), z.unknown())
            .optional()
            .describe('More fields of the Application'),
      },
      output: {
        applicationUrl: z => z.string(),
        pullRequestUrl: z => z.string().optional(),
        entityRef: z =>
          z
            .string()
            .describe('The Component that the catalog module makes of it'),
      },
    },
    async handler(context) {
      const { input, isDryRun } = context;
      const [namespace, name, image] = [
        input.namespace,
        input.name,
        input.image,
      ].map(text => text.trim());
      const { berth, cluster } = await portal.open(context, input.cluster);
      const body = {
        apiVersion: 'skiperator.kartverket.no/v1alpha1',
        kind: 'Application',
        metadata: { namespace, name },
        spec: { ...input.spec, image, port: input.port },
      };
      const { git } = await berth.call('getDestination', {
        cluster,
        query: { namespace },
      });
      const isGitOnly = git?.directWrites === false;
      if (isDryRun) await berth.dryRun('createApplication', { cluster, body });
      else if (isGitOnly)
        context.output(
          'pullRequestUrl',
          (await berth.propose('createApplication', { cluster, body })).url,
        );
      else
        await context.checkpoint({
          key: 'create',
          fn: () =>
            berth.call('createApplication', { cluster, body }).then(() => true),
        });
      context.logger.info(
        `${isDryRun ? 'It would create' : (isGitOnly && 'Proposed') || 'Created'} the Application ${namespace}/${name} on ${cluster}`,
      );
      context.output(
        'applicationUrl',
        portal.links.application(cluster, namespace, name),
      );
      context.output('entityRef', `component:${namespace}/${name}`);
    },
  });
}

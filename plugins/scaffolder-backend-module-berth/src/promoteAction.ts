import { InputError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import type { Portal } from './Portal';

export function promoteAction(portal: Portal) {
  return createTemplateAction({
    id: 'berth:application:promote',
    description:
      "Carries an application's version to the next environment, as the user who runs the template.",
    supportsDryRun: true,
    schema: {
      input: {
        project: z => z.string(),
        name: z => z.string(),
        from: z => z.string().describe('An environment'),
        to: z =>
          z
            .string()
            .optional()
            .describe("The default is the project's next one"),
        kind: z =>
          z
            .string()
            .optional()
            .describe(
              'Application, SKIPJob or App. The default is Application',
            ),
        fields: z =>
          z
            .array(z.string())
            .optional()
            .describe('More to carry, such as port or env.LOG_LEVEL'),
        pinDigest: z =>
          z
            .boolean()
            .optional()
            .describe('Pins the image to the digest that runs in the source'),
        anyway: z =>
          z
            .boolean()
            .optional()
            .describe(
              'Goes ahead although a Secret, a ConfigMap or quota is lacking',
            ),
      },
      output: {
        to: z => z.string(),
        changed: z =>
          z.boolean().describe('False if the target had it already'),
        pullRequestUrl: z => z.string().optional(),
      },
    },
    async handler(context) {
      const { project, ...body } = context.input;
      const input = { project: project.trim(), body };
      const berth = portal.clientFor(context);
      const { to, changes, refusal, obstacles, warnings, pullRequest } =
        await berth[context.isDryRun ? 'dryRun' : 'call']('promote', input);
      const stop = refusal ?? (changes && !body.anyway && obstacles.join('. '));
      if (stop) throw new InputError(stop);
      [...obstacles, ...warnings].forEach(warning =>
        context.logger.warn(warning),
      );
      context.output('to', to);
      context.output('changed', changes);
      if (pullRequest) context.output('pullRequestUrl', pullRequest.url);
    },
  });
}

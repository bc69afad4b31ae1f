import { InputError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import type {
  FieldFinding,
  ProjectOptions,
  Quota,
} from '@berth/plugin-berth-common';
import type { Portal } from './Portal';

const describeFinding = ({ field, message }: FieldFinding) =>
  `${field}: ${message}`;

export function requestProjectAction(portal: Portal) {
  return createTemplateAction({
    id: 'berth:project:request',
    description: 'Requests a project, as the user who runs the template.',
    supportsDryRun: true,
    schema: {
      input: {
        name: z => z.string(),
        cluster: z =>
          z
            .string()
            .optional()
            .describe('Needed if several offer self-service'),
        alsoOn: z =>
          z
            .array(z.string())
            .optional()
            .describe('More clusters that get the project'),
        owner: z =>
          z
            .string()
            .optional()
            .describe(
              "A group, as an entity reference or as the cluster names it. The default is the user's only one",
            ),
        preset: z =>
          z
            .string()
            .optional()
            .describe("A quota preset. The default is the cluster's first"),
        namespaces: z =>
          z.array(z.string()).optional().describe('The default is dev'),
        spec: z =>
          z
            .record(z.string(), z.unknown())
            .optional()
            .describe(
              'Fields of the Paas. Each replaces what the other inputs make',
            ),
        secrets: z =>
          z
            .array(z.object({ url: z.string(), value: z.string() }))
            .optional()
            .describe(
              "Keys to seal. Take each value from the template's secrets",
            ),
        note: z => z.string().optional().describe('For the approver'),
      },
      output: {
        state: z =>
          z
            .string()
            .describe(
              'Such as pending or applied. A dry run gives the one to expect',
            ),
        requestId: z => z.string().optional(),
        requestUrl: z => z.string().optional(),
      },
    },
    async handler(context) {
      const {
        name,
        preset,
        namespaces = ['dev'],
        spec,
        secrets,
        note,
        alsoOn,
      } = context.input;
      const { berth, cluster } = await portal.open(
        context,
        context.input.cluster,
      );
      const options = await berth.call('getProjectOptions', { cluster });
      if (!options.request.allowed)
        throw new InputError(options.request.reason);
      const owner = ownerAmong(options, context.input.owner?.trim());
      const manifest = {
        apiVersion: 'cpet.belastingdienst.nl/v1alpha2',
        kind: 'Paas',
        metadata: { name, annotations: { 'berth.dev/owner': owner } },
        spec: {
          quota: (spec?.quota as Quota) ?? quotaAmong(options, preset?.trim()),
          namespaces: Object.fromEntries(namespaces.map(key => [key, {}])),
          groups: { team: { query: owner } },
          ...spec,
        },
      };
      const body = {
        action: 'create',
        manifest,
        secrets,
        note,
        alsoOn,
      } as const;
      const warn = (finding: FieldFinding) =>
        context.logger.warn(describeFinding(finding));

      if (context.isDryRun) {
        const { findings, warnings, objects, waitsBecause } =
          await berth.dryRun('sendProjectRequest', { cluster, body });
        if (findings.length > 0)
          throw new InputError(findings.map(describeFinding).join('; '));
        warnings.forEach(warn);
        context.logger.info(
          `It would make ${objects.map(each => `${each.kind} ${each.name}`).join(', ')}`,
        );
        context.output(
          'state',
          waitsBecause.length > 0 ? 'pending' : 'applied',
        );
        return;
      }
      // A task that is resumed must not ask twice.
      const { id, state, reason } = await context.checkpoint({
        key: 'request',
        async fn() {
          const sent = await berth.call('sendProjectRequest', {
            cluster,
            body,
          });
          sent.warnings.forEach(warn);
          return {
            id: sent.id,
            state: sent.state,
            reason: sent.history.at(-1)?.reason ?? '',
          };
        },
      });
      const url = portal.links.projectRequest(cluster, id);
      if (state === 'failed' || state === 'conflict')
        throw new Error(`${reason}; see ${url}`);
      context.logger.info(`The request is ${state}: ${url}`);
      context.output('state', state);
      context.output('requestId', id);
      context.output('requestUrl', url);
    },
  });
}

/** The scaffolder's group pickers give entity references. */
function ownerAmong(
  { groups, groupPrefix }: ProjectOptions,
  wanted?: string,
): string {
  if (wanted && /^group:/i.test(wanted)) {
    const name =
      groupPrefix + wanted.toLowerCase().replace(/^group:(default\/)?/, '');
    return groups.find(own => own.toLowerCase() === name.toLowerCase()) ?? name;
  }
  if (wanted) return wanted;
  if (groups.length === 1) return groups[0];
  throw new InputError(`owner is required; use one of ${groups.join(', ')}`);
}

function quotaAmong({ presets }: ProjectOptions, wanted?: string) {
  const preset = presets.find(({ name }) => !wanted || name === wanted);
  if (preset) return preset.quota;
  throw new InputError(
    presets.length === 0
      ? 'The cluster offers no preset; give spec.quota'
      : `preset must be one of ${presets.map(({ name }) => name).join(', ')}`,
  );
}

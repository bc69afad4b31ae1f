import type { ActionsRegistryActionOptions } from '@backstage/backend-plugin-api/alpha';
import { stringifyEntityRef } from '@backstage/catalog-model';

type Zod = Parameters<
  ActionsRegistryActionOptions<never, never>['schema']['input']
>[0];

/** How an action is told which entity is meant. */
export const entityInput = (z: Zod) =>
  z.object({
    name: z.string().describe("The entity's name"),
    kind: z
      .string()
      .optional()
      .describe("The entity's kind; Component by default"),
    namespace: z
      .string()
      .optional()
      .describe("The entity's namespace in the catalog; default by default"),
  });

export function entityRefIn(input: {
  name: string;
  kind?: string;
  namespace?: string;
}): string {
  return stringifyEntityRef({ ...input, kind: input.kind ?? 'Component' });
}
